//! What commonly goes wrong as people paste keys into a file.

/// The length in base64 of an Ed25519 key, which is the shortest kind.
const MIN_KEY_LENGTH: usize = 68;

/// A second key on a line would be taken for the first one's comment, and be ignored without a word.
pub fn holds_two_keys(line: &str) -> bool {
    line.split_whitespace()
        .filter(|word| word.starts_with("AAAA") && word.len() >= MIN_KEY_LENGTH)
        .count()
        > 1
}

pub fn why_not_a_key(line: &str) -> &'static str {
    if line.contains("PRIVATE KEY") || line.contains("PuTTY-User-Key-File") {
        "this is a private key, which its owner must keep; give the line of the .pub file"
    } else if line.contains("BEGIN SSH2 PUBLIC KEY") {
        "this key is in PuTTY's form; convert it with ssh-keygen -i -f FILE"
    } else if line.contains("-cert-v01@openssh.com") {
        "this is a certificate; give the line of its key's .pub file"
    } else {
        "not a public key; give the whole line of a .pub file"
    }
}
