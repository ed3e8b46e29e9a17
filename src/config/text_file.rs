//! Reads the config and the members file alike, as any editor or shell saves them.

use anyhow::{Context, bail, ensure};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

/// Decodes UTF-8 or UTF-16. Bytes that belong to neither become U+FFFD, since they do no harm in a comment.
pub fn decode(bytes: &[u8]) -> anyhow::Result<String> {
    let encoding = encoding_of(bytes);
    if encoding != UTF_8
        && let Some(offset) = find_plain_text(bytes)
    {
        let (before, _) = encoding.decode_with_bom_removal(&bytes[..offset]);
        let line_number = before.matches('\n').count() + 1;
        bail!(
            "line {line_number}: this is UTF-8, but the file starts in UTF-16; save all of it as UTF-8"
        );
    }
    let (text, _) = encoding.decode_with_bom_removal(bytes);
    ensure!(
        !text.starts_with("{\\rtf"),
        "this is rich text; save it as plain text"
    );
    for (line_number, line) in (1..).zip(plain_lines(&text).lines()) {
        check_has_no_zeros(line).with_context(|| format!("line {line_number}"))?;
    }
    Ok(text.into_owned())
}

/// Ends each line with a line feed, and drops the marks that Windows leaves in a file that was joined from others.
pub fn plain_lines(text: &str) -> String {
    const BYTE_ORDER_MARK: char = '\u{feff}';
    // `copy a+b` ends its file with a Ctrl-Z.
    const END_OF_FILE_MARK: char = '\u{1a}';

    let text = text.replace("\r\n", "\n");
    let lines: Vec<&str> = text
        .split(['\n', '\r'])
        .map(|line| line.trim_matches([BYTE_ORDER_MARK, END_OF_FILE_MARK]))
        .collect();
    lines.join("\n")
}

/// Both files start with an ASCII character, so without a byte order mark its zero byte tells UTF-16.
fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    match bytes {
        [0xff, 0xfe, ..] | [1..=0x7f, 0, ..] => UTF_16LE,
        [0xfe, 0xff, ..] | [0, 1..=0x7f, ..] => UTF_16BE,
        _ => UTF_8,
    }
}

/// Where a key or a setting stands in single bytes. In UTF-16 each of these characters has a zero beside it.
fn find_plain_text(bytes: &[u8]) -> Option<usize> {
    bytes
        .windows(4)
        .position(|window| window == b"AAAA" || window.starts_with(b" = "))
}

/// UTF-16 that is read as UTF-8 has a zero in every other byte.
fn check_has_no_zeros(line: &str) -> anyhow::Result<()> {
    ensure!(
        !line.contains('\0'),
        "this is UTF-16, as Windows PowerShell's > and >> write it, but the file starts in UTF-8; \
         save all of it as UTF-8"
    );
    Ok(())
}
