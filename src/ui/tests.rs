pub fn note_frame(_: &crate::term::Screen, _: bool) {}
