//! What commonly goes wrong as people paste keys into a file.

/// An Ed25519 key's, in base64.
const SHORTEST_KEY: usize = 68;

/// The second would pass for the first one's comment.
pub fn holds_two_keys(line: &str) -> bool {
    line.split_whitespace()
        .filter(|word| word.starts_with("AAAA") && word.len() >= SHORTEST_KEY)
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
