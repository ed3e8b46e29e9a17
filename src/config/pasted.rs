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

/// The line that a spreadsheet's row stands for: its cells, with spaces between them. A key's options have commas
/// of their own, so only a line that starts with a quote or a key is taken for a row.
pub fn out_of_sheet(line: &str) -> String {
    let line = line.trim_end_matches([',', ';']);
    let starts_row = |start| line.starts_with(start);
    if !["\"", "ssh-", "ecdsa-", "sk-"].into_iter().any(starts_row) {
        return line.into();
    }
    let delimiter = if line.contains(';') { b';' } else { b',' };
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .delimiter(delimiter)
        .from_reader(line.as_bytes());
    let Some(Ok(row)) = reader.records().next() else {
        return line.into();
    };
    // A plain line's comment keeps its commas.
    if !line.starts_with('"') && row[0].split_whitespace().count() > 2 {
        return line.into();
    }
    row.iter().collect::<Vec<_>>().join(" ")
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_spreadsheets_row_is_the_line_that_it_was() {
        for (row, line) in [
            ("ssh-ed25519 KEY ada,,", "ssh-ed25519 KEY ada"),
            ("ssh-ed25519 KEY;ada", "ssh-ed25519 KEY ada"),
            ("ssh-ed25519,KEY,ada", "ssh-ed25519 KEY ada"),
            (r#""ssh-ed25519 KEY a, b""#, "ssh-ed25519 KEY a, b"),
            (
                r#""from=""::1"",no-pty ssh-rsa KEY",ada"#,
                r#"from="::1",no-pty ssh-rsa KEY ada"#,
            ),
            (",,", ""),
        ] {
            assert_eq!(out_of_sheet(row), line);
            assert_eq!(out_of_sheet(line), line);
        }
    }
}
