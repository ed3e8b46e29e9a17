//! Cups, in a hub on virtual time.
