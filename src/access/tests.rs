//! Whom the lines of a members file let in.

use super::*;
use crate::calendar::HOUR;
use crate::config::Members;
use russh::keys::HashAlg;
use russh::keys::PrivateKey;
use russh::keys::ssh_key::certificate::{Builder, CertType};
use russh::keys::ssh_key::private::Ed25519Keypair;

const NOW: Moment = Moment(1_900_000_000);

fn key(seed: u8) -> PrivateKey {
    Ed25519Keypair::from_seed(&[seed; 32]).into()
}

/// `KEY` in the file stands for key 1. The arcade is in Sydney, and the client at 192.0.2.7.
fn decision(file: &str, credential: &Credential, now: Moment) -> Result<Admitted, Denial> {
    let file = file.replace("KEY", &key(1).public_key().to_openssh().unwrap());
    let mut config =
        Config::parse("access.who = 'members'\ntimezone = 'Australia/Sydney'").unwrap();
    config.access.members = Members::parse(&file).unwrap();
    decide(
        &config,
        &KnownKeys::default(),
        Some(credential),
        [192, 0, 2, 7].into(),
        now,
    )
}

fn admits(file: &str, credential: &Credential) -> bool {
    decision(file, credential, NOW).is_ok()
}

/// Key 2's, for the login name `ada`.
fn certified(signer: u8, valid_until: i64, shape: impl FnOnce(&mut Builder)) -> Credential {
    let mut builder = Builder::new([0; 16], key(2).public_key(), 0, valid_until as u64).unwrap();
    shape(&mut builder);
    let certificate = Some(Arc::new(PresentedCertificate {
        certificate: builder.sign(&key(signer)).unwrap(),
        login: "ada".into(),
    }));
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
    let certified = certified(1, NOW.0, |builder| {
        builder.valid_principal("ada").unwrap();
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
            certified
                .certificate
                .unwrap()
                .certificate
                .to_openssh()
                .unwrap(),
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
        move |builder: &mut Builder| {
            builder.valid_principal(name).unwrap();
        }
    };
    let critical = |name: &'static str, value: &'static str| {
        move |builder: &mut Builder| {
            builder
                .valid_principal("ada")
                .unwrap()
                .critical_option(name, value)
                .unwrap();
        }
    };
    let for_a_host = |builder: &mut Builder| {
        builder
            .valid_principal("ada")
            .unwrap()
            .cert_type(CertType::Host)
            .unwrap();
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

#[test]
fn a_certificate_needs_a_principal_and_is_told_when_it_has_expired() {
    let for_anybody = certified(1, NOW.0 + 1, |builder| {
        builder.all_principals_valid().unwrap();
    });
    assert_eq!(
        decision("cert-authority KEY", &for_anybody, NOW),
        Err(Denial::NoGrant)
    );
    let expired = certified(1, NOW.0, |builder| {
        builder.valid_principal("ada").unwrap();
    });
    assert_eq!(
        decision("cert-authority KEY", &expired, NOW),
        Err(Denial::CertificateExpired)
    );
}

#[test]
fn an_expiry_is_in_the_arcades_zone_unless_it_says_utc_and_the_earlier_of_two_holds() {
    let own = Credential::of_key(key(1).fingerprint(HashAlg::Sha256).to_string());
    let utc_midnight = "2031-07-01"
        .parse::<crate::calendar::Day>()
        .unwrap()
        .utc_start();
    let sydney_midnight = utc_midnight.plus(-10 * HOUR);
    for (options, end) in [
        (r#"expiry-time="20310701""#, sydney_midnight),
        (r#"expiry-time="20310701Z""#, utc_midnight),
        (r#"expiry-time="203107010000z""#, utc_midnight),
        (r#"expiry-time="20310701000000UTC""#, utc_midnight),
        (
            r#"expiry-time="20310701Z",expiry-time="20990101""#,
            utc_midnight,
        ),
        (
            r#"expiry-time="20990101",expiry-time="20310701Z""#,
            utc_midnight,
        ),
    ] {
        let file = format!("{options} KEY");
        assert_eq!(
            decision(&file, &own, end.plus(-1)),
            Ok(Admitted::ByGrant),
            "{options}"
        );
        assert_eq!(
            decision(&file, &own, end),
            Err(Denial::LineExpired),
            "{options}"
        );
    }
}

#[test]
fn what_sshd_refuses_is_a_mistake() {
    let public = key(1).public_key().to_openssh().unwrap();
    for (options, why) in [
        (r#"expiry-time="2031071""#, "expiry-time is YYYYMMDD"),
        (r#"expiry-time="20310701ZZ""#, "expiry-time is YYYYMMDD"),
        (
            r#"from="!192.0.2.7",from="192.0.2.0/24""#,
            "from= stands twice",
        ),
        (
            r#"cert-authority,principals="a",principals="b""#,
            "principals= stands twice",
        ),
        (r#"from="192.0.2.9/24""#, "write 192.0.2.0/24"),
    ] {
        let error = Members::parse(&format!("{options} {public}")).unwrap_err();
        assert!(format!("{error:#}").contains(why), "{error:#}");
    }
}
