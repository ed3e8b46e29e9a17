//! Reads the members file, which has the form of OpenSSH's `authorized_keys`.

use super::pasted::{holds_two_keys, out_of_sheet, why_not_a_key};
use super::{Network, text_file};
use crate::calendar::Moment;
use anyhow::{Context, bail, ensure};
use jiff::civil::DateTime;
use jiff::tz::TimeZone;
use russh::keys::{HashAlg, PublicKey};
use std::collections::HashMap;
use std::net::IpAddr;
use std::path::Path;
use std::sync::Arc;

/// Options about what a shell account may do or must do, none of which applies to an arcade.
const IGNORED_OPTIONS: [&str; 15] = [
    "no-touch-required",
    "restrict",
    "pty",
    "no-pty",
    "port-forwarding",
    "no-port-forwarding",
    "agent-forwarding",
    "no-agent-forwarding",
    "x11-forwarding",
    "no-x11-forwarding",
    "user-rc",
    "no-user-rc",
    "environment",
    "permitopen",
    "permitlisten",
];

/// The file's lines, by the fingerprint of their key.
#[derive(Clone, Debug, Default)]
pub struct Members(Arc<HashMap<String, Vec<MemberLine>>>);

/// One key of the file, with its options.
#[derive(Debug, Default)]
pub struct MemberLine {
    pub fingerprint: String,
    /// `cert-authority`: the key itself does not get in, but the certificates that it signed do.
    pub is_authority: bool,
    /// `principals=`: a certificate must be for one of these names.
    pub principals: Option<Vec<String>>,
    /// `from=`
    pub sources: Option<Sources>,
    /// Each `expiry-time=`. The earliest holds.
    expiries: Vec<Expiry>,
    /// What follows the key, which usually says whose it is.
    pub comment: String,
}

#[derive(Debug)]
struct Expiry {
    time: DateTime,
    /// Otherwise it is in the arcade's time zone.
    is_utc: bool,
}

/// The addresses that a key may come from.
#[derive(Debug, Default)]
pub struct Sources {
    allowed: Vec<Network>,
    /// Those written with `!`, which win.
    excluded: Vec<Network>,
}

impl Members {
    pub fn load(path: &Path) -> anyhow::Result<Self> {
        let bytes = std::fs::read(path)
            .with_context(|| format!("cannot read the members file {}", path.display()))?;
        text_file::decode(&bytes)
            .and_then(|text| Self::parse(&text))
            .with_context(|| path.display().to_string())
    }

    pub fn parse(text: &str) -> anyhow::Result<Self> {
        let text = text_file::plain_lines(text);
        let mut lines: HashMap<String, Vec<MemberLine>> = HashMap::new();
        for (index, line) in text.lines().enumerate() {
            let line = out_of_sheet(line.trim());
            if line.is_empty() || line.starts_with('#') {
                continue;
            }
            let line = MemberLine::parse(&line).with_context(|| format!("line {}", index + 1))?;
            lines
                .entry(line.fingerprint.clone())
                .or_default()
                .push(line);
        }
        Ok(Self(lines.into()))
    }

    pub fn lines(&self) -> impl Iterator<Item = &MemberLine> {
        self.0.values().flatten()
    }

    /// A key may have several lines, each with limits of its own.
    pub fn lines_of(&self, fingerprint: &str) -> &[MemberLine] {
        self.0.get(fingerprint).map_or(&[], Vec::as_slice)
    }

    /// Whether the key has a line of its own. An authority's line is not one.
    pub fn lists(&self, fingerprint: &str) -> bool {
        self.lines_of(fingerprint)
            .iter()
            .any(|line| !line.is_authority)
    }
}

impl MemberLine {
    fn parse(text: &str) -> anyhow::Result<Self> {
        ensure!(
            !holds_two_keys(text),
            "this holds two keys; give each a line of its own"
        );
        let options = match key_at_start(text) {
            Some(_) => "",
            None => split_outside_quotes(text, char::is_whitespace)[0],
        };
        let rest = &text[options.len()..];
        let key = key_at_start(rest).with_context(|| why_not_a_key(text))?;
        let comment: Vec<&str> = rest.split_whitespace().skip(2).collect();

        let mut line = Self {
            fingerprint: key.fingerprint(HashAlg::Sha256).to_string(),
            comment: comment.join(" "),
            ..Self::default()
        };
        for option in split_outside_quotes(options, |char| char == ',') {
            if !option.is_empty() {
                line.read_option(option)?;
            }
        }
        ensure!(
            line.is_authority || line.principals.is_none(),
            "principals= needs cert-authority"
        );
        Ok(line)
    }

    fn read_option(&mut self, option: &str) -> anyhow::Result<()> {
        let (name, value) = option.split_once('=').unwrap_or((option, ""));
        let value = value.trim_matches('"');
        match name.to_ascii_lowercase().as_str() {
            "cert-authority" => self.is_authority = true,
            "principals" => {
                ensure!(
                    self.principals.is_none(),
                    "principals= stands twice; give one list, with commas"
                );
                self.principals = Some(value.split(',').map(String::from).collect());
            }
            "from" => {
                ensure!(
                    self.sources.is_none(),
                    "from= stands twice; give one list, with commas"
                );
                self.sources = Some(Sources::parse(value).context("in from=")?);
            }
            "expiry-time" => self.expiries.push(Expiry::parse(value)?),
            known if IGNORED_OPTIONS.contains(&known) => {}
            _ => bail!("the option {name:?} means nothing to an arcade; remove it"),
        }
        Ok(())
    }

    pub fn has_limits(&self) -> bool {
        self.sources.is_some() || !self.expiries.is_empty()
    }

    pub fn has_expired(&self, now: Moment, zone: &TimeZone) -> bool {
        self.expiries
            .iter()
            .any(|expiry| expiry.has_passed(now, zone))
    }
}

impl Sources {
    fn parse(patterns: &str) -> anyhow::Result<Self> {
        let mut sources = Self::default();
        for pattern in patterns.split(',') {
            let block = Network::parse_exact(pattern.trim_start_matches('!'))
                .map_err(anyhow::Error::msg)?;
            if pattern.starts_with('!') {
                sources.excluded.push(block);
            } else {
                sources.allowed.push(block);
            }
        }
        Ok(sources)
    }

    pub fn allow(&self, address: IpAddr) -> bool {
        Network::any_contains(&self.allowed, address)
            && !Network::any_contains(&self.excluded, address)
    }
}

/// Reads the first two words as a key's type and its data.
fn key_at_start(text: &str) -> Option<PublicKey> {
    let words: Vec<&str> = text.split_whitespace().take(2).collect();
    PublicKey::from_openssh(&words.join(" ")).ok()
}

fn split_outside_quotes(text: &str, is_separator: impl Fn(char) -> bool) -> Vec<&str> {
    let mut parts = Vec::new();
    let mut part_start = 0;
    let mut is_quoted = false;
    let mut is_escaped = false;
    for (index, char) in text.char_indices() {
        if char == '"' && !is_escaped {
            is_quoted = !is_quoted;
        }
        is_escaped = char == '\\';
        if !is_quoted && is_separator(char) {
            parts.push(&text[part_start..index]);
            part_start = index + char.len_utf8();
        }
    }
    parts.push(&text[part_start..]);
    parts
}

impl Expiry {
    /// `YYYYMMDD[HHMM[SS]]`, and for UTC a `Z` or `UTC` in either case.
    fn parse(text: &str) -> anyhow::Result<Self> {
        let upper = text.to_ascii_uppercase();
        let utc_digits = upper.strip_suffix('Z').or(upper.strip_suffix("UTC"));
        let digits = utc_digits.unwrap_or(&upper);
        let has_right_form =
            [8, 12, 14].contains(&digits.len()) && digits.bytes().all(|byte| byte.is_ascii_digit());
        match DateTime::strptime("%Y%m%d%H%M%S", format!("{digits:0<14}")) {
            Ok(time) if has_right_form => Ok(Self {
                time,
                is_utc: utc_digits.is_some(),
            }),
            _ => {
                bail!("expiry-time is YYYYMMDD or YYYYMMDDHHMM[SS], with a Z for UTC, not {text:?}")
            }
        }
    }

    fn has_passed(&self, now: Moment, zone: &TimeZone) -> bool {
        let zone = if self.is_utc { &TimeZone::UTC } else { zone };
        // Only the last hours of the year 9999 have no timestamp.
        zone.to_timestamp(self.time)
            .is_ok_and(|end| now.0 >= end.as_second())
    }
}
