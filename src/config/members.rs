//! The members file, in the form of OpenSSH's `authorized_keys`, and whom it lets in.

use super::Network;
use super::pasted::{holds_two_keys, why_not_a_key};
use crate::calendar::Moment;
use anyhow::{Context, bail, ensure};
use russh::keys::{Algorithm, Certificate, HashAlg, PublicKey};
use std::net::IpAddr;
use std::path::Path;
use std::sync::Arc;

/// Options about what a shell account may do or must do, none of which applies to an arcade.
const HARMLESS: [&str; 15] = [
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

/// What a client has proved.
#[derive(Clone, Debug)]
pub struct Credential {
    /// Of its key, be that in a certificate or not.
    pub fingerprint: String,
    /// With the login name that it came under.
    pub certificate: Option<Arc<(Certificate, String)>>,
}

impl Credential {
    pub fn of_key(fingerprint: String) -> Self {
        Self {
            fingerprint,
            certificate: None,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Members(Arc<[Entry]>);

#[derive(Debug, Default)]
struct Entry {
    fingerprint: String,
    authority: bool,
    principals: Option<Vec<String>>,
    /// Each block, and whether it lets in or keeps out.
    from: Option<Vec<(Network, bool)>>,
    expires: Option<Moment>,
}

impl Members {
    pub fn load(path: &Path) -> anyhow::Result<Self> {
        let bytes = std::fs::read(path)
            .with_context(|| format!("cannot read the members file {}", path.display()))?;
        Self::parse(&encoding_rs::UTF_8.decode(&bytes).0)
            .with_context(|| path.display().to_string())
    }

    pub fn parse(text: &str) -> anyhow::Result<Self> {
        let text = text.replace("\r\n", "\n");
        // A file that was joined from others has their byte order marks inside it.
        let lines = (1..).zip(
            text.split(['\n', '\r'])
                .map(|line| line.trim_start_matches('\u{feff}').trim()),
        );
        let entries = lines.filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
        let parse = |(number, line)| Entry::parse(line).with_context(|| format!("line {number}"));
        entries.map(parse).collect::<anyhow::Result<_>>().map(Self)
    }

    /// Authorities count too.
    pub fn keys(&self) -> usize {
        self.0.len()
    }

    pub fn has_authorities(&self) -> bool {
        self.0.iter().any(|entry| entry.authority)
    }

    pub fn admits(&self, credential: &Credential, address: IpAddr, now: Moment) -> bool {
        let mut entries = self.0.iter().filter(|entry| entry.holds(address, now));
        entries.any(|entry| match credential.certificate.as_deref() {
            _ if !entry.authority => entry.fingerprint == credential.fingerprint,
            Some((certificate, login)) => entry.vouches_for(certificate, login, address, now),
            None => false,
        })
    }
}

impl Entry {
    fn parse(line: &str) -> anyhow::Result<Self> {
        let key_in = |text: &str| {
            PublicKey::from_openssh(
                &text
                    .split_whitespace()
                    .take(2)
                    .collect::<Vec<_>>()
                    .join(" "),
            )
            .ok()
        };
        let options = if key_in(line).is_some() {
            ""
        } else {
            unquoted_parts(line, char::is_whitespace)[0]
        };
        ensure!(
            !holds_two_keys(line),
            "this holds two keys; give each a line of its own"
        );
        let key = key_in(&line[options.len()..]).with_context(|| why_not_a_key(line))?;
        let mut entry = Self {
            fingerprint: key.fingerprint(HashAlg::Sha256).to_string(),
            ..Self::default()
        };
        for option in unquoted_parts(options, |char| char == ',')
            .into_iter()
            .filter(|option| !option.is_empty())
        {
            let (name, value) = option.split_once('=').unwrap_or((option, ""));
            let value = value.trim_matches('"');
            match name.to_ascii_lowercase().as_str() {
                "cert-authority" => entry.authority = true,
                "principals" => {
                    entry.principals = Some(value.split(',').map(String::from).collect())
                }
                "from" => {
                    entry.from = Some(
                        value
                            .split(',')
                            .map(source)
                            .collect::<anyhow::Result<_>>()?,
                    )
                }
                "expiry-time" => entry.expires = Some(expiry(value)?),
                known if HARMLESS.contains(&known) => {}
                _ => bail!("the option {name:?} means nothing to an arcade; remove it"),
            }
        }
        ensure!(
            entry.authority || entry.principals.is_none(),
            "principals= needs cert-authority"
        );
        Ok(entry)
    }

    fn holds(&self, address: IpAddr, now: Moment) -> bool {
        let allows = |from: &Vec<(Network, bool)>| {
            from.iter()
                .filter(|(block, _)| block.contains(address))
                .map(|(_, lets_in)| *lets_in)
                .min()
                == Some(true)
        };
        self.from.as_ref().is_none_or(allows) && self.expires.is_none_or(|end| now < end)
    }

    fn vouches_for(
        &self,
        certificate: &Certificate,
        login: &str,
        address: IpAddr,
        now: Moment,
    ) -> bool {
        let signer = certificate.signature_key().fingerprint(HashAlg::Sha256);
        let named = certificate.valid_principals();
        let is_named = match &self.principals {
            Some(wanted) => named.iter().any(|principal| wanted.contains(principal)),
            None => named.is_empty() || named.iter().any(|principal| principal == login),
        };
        // A critical option that cannot be honoured makes the certificate void.
        let is_honoured = |(name, value): (&String, &String)| {
            name == "source-address"
                && value.split(',').any(|block| {
                    block
                        .parse::<Network>()
                        .is_ok_and(|block| block.contains(address))
                })
        };
        let is_signed_with_sha1 =
            certificate.signature().algorithm() == Algorithm::Rsa { hash: None };
        signer.to_string() == self.fingerprint
            && !is_signed_with_sha1
            && certificate.cert_type().is_user()
            && is_named
            && certificate.critical_options().iter().all(is_honoured)
            && certificate
                .validate_at(now.0.unsigned_abs(), [&signer])
                .is_ok()
    }
}

/// Splits at each `separator` that is outside double quotes.
fn unquoted_parts(text: &str, separator: impl Fn(char) -> bool) -> Vec<&str> {
    let mut quoted = false;
    let mut escaped = false;
    let splits = |char| {
        quoted ^= char == '"' && !escaped;
        escaped = char == '\\';
        !quoted && separator(char)
    };
    text.split(splits).collect()
}

fn source(pattern: &str) -> anyhow::Result<(Network, bool)> {
    let block = pattern
        .trim_start_matches('!')
        .parse()
        .map_err(anyhow::Error::msg)
        .context("in from=")?;
    Ok((block, !pattern.starts_with('!')))
}

/// `YYYYMMDD[HHMM[SS]]`, taken as UTC.
fn expiry(text: &str) -> anyhow::Result<Moment> {
    let digits = format!("{:0<14}", text.trim_end_matches('Z'));
    let time = jiff::civil::DateTime::strptime("%Y%m%d%H%M%S", digits).ok();
    let time =
        time.with_context(|| format!("expiry-time is YYYYMMDD or YYYYMMDDHHMM, not {text:?}"))?;
    Ok(Moment(
        jiff::tz::TimeZone::UTC.to_timestamp(time)?.as_second(),
    ))
}

#[cfg(test)]
mod tests {
    use super::*;
    use russh::keys::PrivateKey;
    use russh::keys::ssh_key::certificate::{Builder, CertType};
    use russh::keys::ssh_key::private::Ed25519Keypair;

    const NOW: Moment = Moment(1_900_000_000);

    fn key(seed: u8) -> PrivateKey {
        Ed25519Keypair::from_seed(&[seed; 32]).into()
    }

    /// `KEY` in the file stands for key 1.
    fn admits(file: &str, credential: &Credential) -> bool {
        let file = file.replace("KEY", &key(1).public_key().to_openssh().unwrap());
        Members::parse(&file)
            .unwrap()
            .admits(credential, [192, 0, 2, 7].into(), NOW)
    }

    /// Key 2's, for the login name `ada`.
    fn certified(signer: u8, valid_until: i64, shape: impl FnOnce(&mut Builder)) -> Credential {
        let mut builder =
            Builder::new([0; 16], key(2).public_key(), 0, valid_until as u64).unwrap();
        shape(&mut builder);
        let certificate = Some(Arc::new((
            builder.sign(&key(signer)).unwrap(),
            "ada".into(),
        )));
        Credential {
            fingerprint: key(2).fingerprint(HashAlg::Sha256).to_string(),
            certificate,
        }
    }

    #[test]
    fn keys_are_read_as_people_save_them() {
        let own = Credential::of_key(key(1).fingerprint(HashAlg::Sha256).to_string());
        for (file, admitted) in [
            ("\u{feff}# the club\r\n\r\n  KEY\tada at home\r\n", true),
            ("restrict,environment=\"A=b c,d\" KEY", true),
            ("# the club\rKEY ada\r", true),
            (r#"no-touch-required,environment="A=\" b" KEY"#, true),
            (
                "from=\"192.0.2.0/24\",expiry-time=\"20990101\" KEY ada",
                true,
            ),
            ("from=\"192.0.2.0/24,!192.0.2.7\" KEY", false),
            ("expiry-time=\"202001011200Z\" KEY", false),
            ("cert-authority KEY", false),
            ("# KEY", false),
        ] {
            assert_eq!(admits(file, &own), admitted, "{file}");
        }
    }

    #[test]
    fn what_is_not_one_public_key_is_named() {
        let public = key(1).public_key().to_openssh().unwrap();
        let certificate = certified(1, NOW.0, |builder| {
            _ = builder.valid_principal("ada").unwrap()
        });
        for (file, why) in [
            (
                "\r\nssh-ed25519 AAAA cut short".into(),
                "line 2: not a public key",
            ),
            (
                format!("{public} ada@laptop{public} eve@laptop"),
                "line 1: this holds two keys",
            ),
            (
                key(1).to_openssh(Default::default()).unwrap().to_string(),
                "line 1: this is a private key",
            ),
            (
                certificate.certificate.unwrap().0.to_openssh().unwrap(),
                "line 1: this is a certificate",
            ),
            (
                "---- BEGIN SSH2 PUBLIC KEY ----".into(),
                "line 1: this key is in PuTTY's form",
            ),
        ] {
            let error = format!("{:#}", Members::parse(&file).unwrap_err());
            assert!(error.starts_with(why), "{error}");
        }
    }

    #[test]
    fn certificates_are_checked_as_openssh_checks_them() {
        let named = |name: &'static str| {
            move |builder: &mut Builder| _ = builder.valid_principal(name).unwrap()
        };
        let critical = |name: &'static str, value: &'static str| {
            move |builder: &mut Builder| {
                _ = builder
                    .valid_principal("ada")
                    .unwrap()
                    .critical_option(name, value)
                    .unwrap()
            }
        };
        let for_a_host = |builder: &mut Builder| {
            _ = builder
                .valid_principal("ada")
                .unwrap()
                .cert_type(CertType::Host)
        };
        let later = NOW.0 + 1;
        for (options, credential, admitted) in [
            ("", certified(1, later, named("ada")), true),
            ("", certified(3, later, named("ada")), false),
            ("", certified(1, NOW.0, named("ada")), false),
            ("", certified(1, later, named("bob")), false),
            (
                ",principals=\"club,staff\"",
                certified(1, later, named("staff")),
                true,
            ),
            (
                ",principals=\"club\"",
                certified(1, later, named("ada")),
                false,
            ),
            (
                "",
                certified(1, later, critical("source-address", "192.0.2.0/24")),
                true,
            ),
            (
                "",
                certified(1, later, critical("source-address", "10.0.0.0/8")),
                false,
            ),
            (
                "",
                certified(1, later, critical("force-command", "true")),
                false,
            ),
            ("", certified(1, later, for_a_host), false),
        ] {
            assert_eq!(
                admits(&format!("cert-authority{options} KEY"), &credential),
                admitted,
                "{credential:?}"
            );
        }
    }
}
