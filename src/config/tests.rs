//! The config as people write it, and as their editors save it.

use super::*;

#[test]
fn a_zone_that_the_system_lacks_comes_from_the_bundled_ones() {
    let system = jiff::tz::TimeZoneDatabase::none();
    let zone = values::find_zone(&system, "US/Eastern").unwrap();
    assert_eq!(
        zone.to_offset(jiff::Timestamp::UNIX_EPOCH),
        jiff::tz::offset(-5)
    );
    assert!(values::find_zone(&system, "US/Nowhere").is_err());
}

const KEY: &str =
    "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAILM+rvN+ot98qgEN796jTiQfZfG1KaT0PtFDJ/XFSqti";

fn error(text: &str) -> String {
    Config::parse(text).unwrap_err().to_string()
}

#[test]
fn a_members_file_that_is_not_used_is_pointed_out() {
    let warning = |who| {
        Config::parse(&format!(
            "access.who = {who:?}\naccess.members_file = \"members\""
        ))
        .unwrap()
        .warning()
    };
    assert_eq!(
        ["everyone", "keys", "members"].map(|who| warning(who).is_some()),
        [true, true, false]
    );
}

#[test]
fn two_keys_in_one_entry_are_refused() {
    let joined = error(&format!("admins = ['{KEY} a, {KEY} b']"));
    assert!(joined.starts_with("line 1, key `admins`: this holds two keys"));
    let apart = Config::parse(&format!("admins = ['{KEY} a', '{KEY} b']"));
    assert_eq!(apart.unwrap().admins.len(), 2);
}

#[test]
fn mistakes_name_their_line_and_key() {
    for (text, start) in [
        (
            "name = \"x\"\nframe_rate = 99",
            "line 2, key `frame_rate`: must be from 10 to 60",
        ),
        (
            "\n[limits]\nconections = 5",
            "line 3, key `conections`: unknown field",
        ),
        (
            "[metrics]\nname = \"x\"",
            "line 2, key `name`: this belongs above the first [table] line",
        ),
        (
            "[metrics]\naccess.who = \"keys\"",
            "line 2, key `access.who`: this belongs above",
        ),
        (
            "limits.conections = 5",
            "line 1, key `limits.conections`: unknown field",
        ),
        ("[limts]", "line 1, key `limts`: unknown field"),
        (
            "admins = [\n  \"ssh-ed25519 nonsense=\",\n]",
            "line 2, key `admins`: not a public key",
        ),
        (
            "[limits]\nexempt = [\"10.0.0.0/33\"]",
            "line 2, key `exempt`: not an address",
        ),
        (
            "[limits]\nlogin_seconds = -1",
            "line 2, key `login_seconds`: must be more than 0",
        ),
        ("listen = [\"2222\"]", "line 1, key `listen`"),
        ("listen = []", "line 1, key `listen`: needs at least one"),
        (
            "motd = \"\\u001b[2J\"",
            "line 1, key `motd`: must be one line",
        ),
        (
            r#"admins = ["KEY DOM\user@pc"]"#,
            "line 1, key `admins`: text with a backslash goes in",
        ),
        (
            r#"admins = ["KEY DOM\sam@pc"]"#,
            "line 1, key `admins`: text with a backslash goes in",
        ),
        ("name = unquoted", "line 1, key `name`"),
        ("address = \"a b\"", "line 1, key `address`"),
        (
            "timezone = \"Mars/Olympus\"",
            "line 1, key `timezone`: not a time zone",
        ),
        (
            "games = [\"chess\"]",
            "line 1, key `games`: there is no game",
        ),
        (
            "\"\\u001b[2J\\nFAKE\" = 1",
            "line 1: unknown field `\\u{1b}[2J\\nFAKE`",
        ),
    ] {
        assert!(
            error(text).starts_with(start),
            "{text:?} gave {:?}",
            error(text)
        );
    }
}

fn utf16(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

/// Loads a config from a folder that also holds a file called `members`.
fn load(config: &[u8], members: &[u8]) -> Result<Config, String> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("config"), config).unwrap();
    std::fs::write(folder.path().join("members"), members).unwrap();
    Config::load(&folder.path().join("config")).map_err(|error| format!("{error:#}"))
}

const WITH_MEMBERS: &[u8] = b"access.members_file = 'members'\n";

#[test]
fn both_files_read_alike_however_they_are_saved() {
    let config = "# Ours\nname = 'Café'\naccess.members_file = 'members'\n";
    let members = format!("# Ours\n{KEY} zoé\n");
    let encodings: [fn(&str) -> Vec<u8>; 3] = [
        |text| text.into(),
        utf16,
        |text| text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    for encode in encodings {
        for line_end in ["\n", "\r\n", "\r", "\r\r\n", " \t\n", "\n\u{feff}"] {
            for (start, end) in [("", ""), ("\u{feff}", ""), ("", "\u{1a}")] {
                let save = |text: &str| {
                    let text = text.replace('\n', line_end);
                    encode(&format!("{start}{text}{end}"))
                };
                let loaded = load(&save(config), &save(&members)).unwrap();
                let lines = loaded.access.members.lines();
                let comments: Vec<_> = lines.map(|line| line.comment.as_str()).collect();
                assert_eq!(loaded.name.0, "Café");
                assert_eq!(comments, ["zoé"]);
            }
        }
    }
}

#[test]
fn a_file_that_was_joined_from_two_encodings_names_the_cause_and_the_line() {
    let key = format!("{KEY} ada\r\n");
    let setting = "motd = 'Hello'\r\n";
    for (line, is_config) in [(key.as_str(), false), (setting, true)] {
        let marked = utf16(&format!("\u{feff}{line}"));
        let plain = line.as_bytes().to_vec();
        for (parts, cause) in [
            ([plain.clone(), marked.clone()], "line 2: this is UTF-16"),
            ([plain.clone(), utf16(line)], "line 2: this is UTF-16"),
            (
                [b"# Ours".to_vec(), marked.clone()],
                "line 1: this is UTF-16",
            ),
            ([marked, plain], "line 2: this is UTF-8"),
        ] {
            let loaded = if is_config {
                load(&parts.concat(), b"")
            } else {
                load(WITH_MEMBERS, &parts.concat())
            };
            let error = loaded.unwrap_err();
            assert!(error.contains(cause), "{error}");
        }
    }
}

#[test]
fn an_old_code_page_does_no_harm_in_a_comment_and_is_named_in_a_value() {
    let config = [b"# Caf\xe9\n", WITH_MEMBERS].concat();
    let members = [KEY.as_bytes(), b" zo\xe9"].concat();
    let loaded = load(&config, &members).unwrap();
    assert_eq!(loaded.access.members.lines().count(), 1);

    let error = load(b"\nname = 'Caf\xe9'", b"").unwrap_err();
    assert!(error.contains("line 2: this is not UTF-8"), "{error}");
}

#[test]
fn what_a_word_processor_does_is_named() {
    let rich = load(WITH_MEMBERS, br"{\rtf1\ansi }").unwrap_err();
    assert!(rich.contains("rich text"), "{rich}");
    assert!(error("name = “Ours”").contains("curly quotes"));
    assert!(error("name\u{a0}= 'Ours'").contains("no-break space"));
    assert!(Config::parse("name = 'Our\u{a0}“arcade”'").is_ok());
}

#[test]
fn an_address_to_listen_on_is_taken_or_both_right_ones_are_shown() {
    for value in ["'127.0.0.1:2200'", "['localhost:2200']", "'localhost:2200'"] {
        let config = Config::parse(&format!("listen = {value}")).unwrap();
        assert_eq!(config.listen, [SocketAddr::from(([127, 0, 0, 1], 2200))]);
    }
    for value in [
        "[':2200']",
        "[2200]",
        "2200",
        "'*:2200'",
        "'example.com:2200'",
    ] {
        let error = error(&format!("listen = {value}"));
        assert!(error.starts_with("line 1, key `listen`"), "{error}");
        assert!(error.contains("\"127.0.0.1:2200\" for this"), "{error}");
        assert!(error.contains("\"[::]:2200\""), "{error}");
    }
}

#[test]
fn every_list_takes_one_entry_without_brackets() {
    let config = Config::parse(&format!(
        "admins = '{KEY}'\nmoderators = '{KEY}'\ngames = 'maze'\nreserved_names = 'boss'\n\
         limits.exempt = '::1'\nproxy.trusted = '192.0.2.1'"
    ))
    .unwrap();
    let lengths = [
        config.admins.len(),
        config.moderators.len(),
        config.games.len(),
        config.reserved_names.len(),
        config.limits.exempt.len(),
        config.proxy.trusted.len(),
    ];
    assert_eq!(lengths, [1; 6]);
}

#[test]
fn every_key_with_a_wrong_kind_of_value_is_shown_a_line_that_works() {
    let shipped = include_str!("../../deploy/config.toml");
    let settings = shipped.lines().filter_map(|line| line.strip_prefix("# "));
    let keys: Vec<_> = settings.filter_map(|line| line.split(' ').next()).collect();
    assert!(keys.len() > 30);
    for key in keys {
        for wrong in ["true", "[[1]]", "{ a = 1 }", "30m", "", "2031-04-02"] {
            let error = error(&format!("{key} = {wrong}"));
            let Some((_, right)) = error.split_once("a right line is: ") else {
                panic!("{key} = {wrong} gave {error}");
            };
            assert!(right.starts_with(&format!("{key} = ")), "{error}");
            assert!(!error.contains("invalid type"), "{error}");
            Config::parse(&right.replace("ssh-ed25519 AAAA...", KEY)).unwrap();
        }
    }
}

#[test]
fn a_right_line_fits_where_the_wrong_one_stands() {
    for (text, end) in [
        ("[limits]\nconnections = '50'", "is: connections = 4000"),
        ("connections = 50", "is: limits.connections = 4000"),
        ("access = 'members'", "is: access.who = \"members\""),
        ("access.who = 'all'", "or \"members\", not \"all\""),
    ] {
        assert!(error(text).ends_with(end), "{}", error(text));
    }
}
