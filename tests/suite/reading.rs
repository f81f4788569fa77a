//! Board and game files: as saved, as people mangle them, and past the limits.

use fastrand::Rng;
use itertools::Itertools;
use milepost::board::{Board, Draft, Source};
use milepost::control::Control;
use milepost::drawing::{Atlas, Backdrop, Overlay, Palette, View};
use milepost::game::Game;
use milepost::plan::{self, Position, Question, Setting, Stop};
use milepost::{audit, json};
use serde_json::{Value, json};

use crate::support::{self, Folder, data};

const BOARD: &str = "board-format-1.json";
const GAME: &str = "game-format-1.json";

fn text(name: &str) -> String {
    std::fs::read_to_string(data(name)).unwrap().replace("\r\n", "\n")
}

/// These two files must open, whole, in every release. Never change them.
#[test]
fn a_board_and_a_game_of_format_1_open_and_save_unchanged() {
    let game = Game::clone(&Game::open(&data(GAME)).unwrap().1);
    let source = game.board_source(&data(GAME));
    let board = source.board().unwrap();
    assert_eq!((json::to_text(&game), source.draft().unwrap().to_text(None)), (text(GAME), text(BOARD)));
    assert_eq!((game.lay_on(&board).1, game.fingerprint), (Vec::new(), Some(milepost::game::fingerprint(&board))));
    let run = Folder::with_samples().run(&format!("plan Crieff --game {GAME} --format json"));
    assert_eq!((&run.json()["total"], run.err.as_str()), (&json!(6), ""));
}

/// The first release wrote these files too. Never change them.
#[test]
fn a_traced_board_and_a_game_on_a_bundled_board_open_and_save_unchanged() {
    let (traced, on_europe) = ("traced-format-1.json", "europe-game-format-1.json");
    let board = Source::File(data(traced)).board().unwrap();
    assert_eq!(board.draft().to_text(Some(&data(traced))), text(traced));
    assert!(milepost::trace::Picture::open(board.draft().photo_path().unwrap()).is_ok());

    let game = Game::open(&data(on_europe)).unwrap().1;
    assert_eq!(json::to_text(&*game), text(on_europe));
    let run = Folder::new().run_with(["advise", "--game", data(on_europe).to_str().unwrap()]);
    assert_eq!((run.status, run.err.as_str()), (0, ""));
}

#[test]
fn files_as_people_save_them_give_the_same_plan() {
    let utf16 =
        |text: &str, bytes: fn(u16) -> [u8; 2]| format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect_vec();
    type Variant<'a> = &'a dyn Fn(&str) -> Vec<u8>;
    let variants: [Variant; 7] = [
        &|text| format!("\u{feff}{text}").into(),
        &|text| text.replace('\n', "\r\n").into(),
        &|text| utf16(text, u16::to_le_bytes),
        &|text| utf16(text, u16::to_be_bytes),
        &|text| {
            text.replace("\": \"major", "\": \"Major")
                .replace("hex-rows", "HEX-ROWS")
                .replace(": \"river", ": \"River ")
                .into()
        },
        &|text| {
            text.replace("\"Crieff\"", "\" Crieff \"")
                .replace("4,1 5,2", " 4, 1  5,2")
                .replace("\"2,1\"", "\"2, 1\"")
                .into()
        },
        &|text| text.replace('Å', "A\u{30a}").into(),
    ];
    let line = format!("plan asgard Brae Crieff --game {GAME}");
    let clean = Folder::with_samples().run(&line).out;
    assert!(clean.contains("Åsgard"));
    for (index, variant) in variants.into_iter().enumerate() {
        let folder = Folder::new();
        [BOARD, GAME].into_iter().for_each(|name| _ = folder.write(name, variant(&text(name))));
        assert_eq!(folder.run(&line).out, clean, "variant {index}");
    }
}

#[test]
fn a_mistake_is_refused_with_its_file_its_place_and_its_cause() {
    let mistakes = [
        ("\"clear\": 1,", "\"clear\": 1, \"clear\": 2,", "prices: \"clear\" is given twice"),
        ("\"Brae\"", "\"crieff\"", "cities[2] (Crieff): the city at 22,1 has the same name"),
        ("\". . . . ^ . .\"", "\".\\t. . . ^ . .\"", "map line 3: there is a tab at 1,3"),
        ("\". . . . ^ . .\"", "\" . . . . ^ . .\"", "map line 3: the milepost at 1,3 is off the hex grid"),
        ("\"format\": 1,", "\"format\": 2, \"tides\": [],", "this file has format 2"),
        ("{", "// My board\n{", "JSON has no comments"),
        ("\"hex-rows\",", "\"hex-rows\", /* as Eurorails */", "line 5 column 23; JSON has no comments"),
        ("\"Brae\"", "“Brae”", "curly quotes"),
        ("\"name\"", "\"name”", "curly quotes"),
        ("\"Brae\"", "'Brae'", "JSON needs double quotes"),
        ("\". . . . ^ . .\"", "\".\t. . . ^ . .\"", "there is a tab inside the quotes"),
        ("\"7,0 8,1\"", "\"7,0 8,1\",\n", "take out the comma before this bracket"),
        ("\"waters\"", "\"water\"", "unknown field `water`"),
        ("\"river\": 2", "\"river\": -2", "prices.river: invalid type: integer `-2`, expected a whole number"),
        ("\"river\": 2", "\"river\": 1000001", "over the limit of 1,000,000"),
        ("\"7,0 8,1\"", "\"7,0 10,1\"", "barriers[0]: 7,0 and 10,1 are not neighbours"),
    ];
    let folder = Folder::new();
    for (right, wrong, cause) in mistakes {
        folder.write("b.json", text(BOARD).replacen(right, wrong, 1));
        let run = folder.run("plan Brae --board b.json");
        [cause, "b.json"].into_iter().for_each(|part| run.refuses(part));
    }
    folder.write("b.json", text(BOARD).chars().map(|letter| letter as u8).collect_vec());
    folder.run("plan Brae --board b.json").refuses("this is not UTF-8");
}

#[test]
fn each_limit_is_refused_by_name() {
    let folder = Folder::with_samples();
    let refuses = |fields: Value, cause| {
        folder.write("b.json", support::draft(fields).to_text(None));
        folder.run("plan 0,0 --board b.json").refuses(cause);
    };
    refuses(json!({ "grid": "square", "map": vec![".".repeat(1001); 1000] }), "limit of 1,000,000 mileposts");
    refuses(json!({ "map": [" ".repeat(4_000_001)] }), "limit of 4,000,000 characters");
    refuses(
        json!({ "map": ["."], "cities": vec![json!({ "name": "A", "size": "small", "at": "0,0" }); 2001] }),
        "limit of 2,000 cities",
    );
    std::fs::File::create(folder.path("b.json")).unwrap().set_len((64 << 20) + 1).unwrap();
    folder.run("plan 0,0 --board b.json").refuses("limit of 64 MB");
    let stops = Source::default().draft().unwrap().symbols().take(65).map(|(at, _)| at).join(" ");
    folder.run(&format!("plan {stops}")).refuses("limit of 64");
    let players: Value = (0..13).map(|seat| json!({ "name": seat.to_string() })).collect();
    folder.write("g.json", json!({ "format": 1, "board": "europe", "players": players }).to_string());
    folder.run("plan Paris --game g.json").refuses("limit of 12 players");
}

/// A few edits of the kinds that break parsers and validators.
pub fn mangled(text: &str, rng: &mut Rng) -> String {
    const WORDS: [&str; 16] = [
        "0",
        "1",
        "-1",
        "7",
        "4294967295",
        "99999999",
        "1e9",
        "null",
        "[]",
        "{}",
        "\"\"",
        "major",
        "ferry",
        "é",
        " ",
        "\\u0000",
    ];
    let pieces = text.chars().chunk_by(|letter| letter.is_alphanumeric());
    let mut pieces = pieces.into_iter().map(|(_, piece)| String::from_iter(piece)).collect_vec();
    for _ in 0..rng.usize(1..4) {
        let is_number = |piece: &String| piece.parse::<u64>().is_ok();
        let numbers = pieces.iter().positions(is_number).collect_vec();
        let (at, other) = (rng.usize(..pieces.len()), rng.usize(..pieces.len()));
        match (rng.u8(..8), rng.choice(numbers)) {
            (0, _) => pieces[at] = pieces[other].clone(),
            (1, _) | (_, None) => pieces[at] = WORDS[rng.usize(..WORDS.len())].into(),
            (2..5, Some(number)) => pieces[number] = WORDS[rng.usize(..6)].into(),
            (_, Some(number)) => pieces[number] = rng.u8(..24).to_string(),
        }
    }
    pieces.concat()
}

/// More with `MILEPOST_FUZZ=200000 cargo test mangled`.
pub fn fuzz_rounds(usual: u64) -> std::ops::Range<u64> {
    0..std::env::var("MILEPOST_FUZZ").map_or(usual, |rounds| rounds.parse().unwrap())
}

#[test]
fn any_mangled_board_or_game_works_or_gives_an_error_that_names_a_place() {
    let (board_text, game_text, mut planned) = (text(BOARD), text(GAME), 0);
    let names_a_place = |message: String| {
        assert!(message.contains(" line ") || message.contains(": ") || message.contains("JSON object"), "{message}")
    };
    for seed in fuzz_rounds(1500) {
        let rng = &mut Rng::with_seed(seed);
        let texts = if seed % 3 == 0 {
            (board_text.clone(), mangled(&game_text, rng))
        } else {
            (mangled(&board_text, rng), game_text.clone())
        };
        let Ok(draft) = Draft::parse(&texts.0).map_err(|cause| names_a_place(cause.to_string())) else { continue };
        let (findings, atlas) = (audit::check(&draft), Atlas::new(&draft));
        let view =
            View::fitting(emath::Rect::from_min_size(emath::Pos2::ZERO, emath::vec2(400.0, 300.0)), atlas.bounds());
        assert!(!atlas.draw(&view, &Palette::LIGHT, &Overlay::default(), Backdrop::Map).shapes.is_empty());
        assert_eq!(Draft::parse(&draft.to_text(None)).unwrap(), draft);
        let Ok(board) = Board::new(draft).map_err(|_| assert_eq!(findings[0].problem.key(), "invalid")) else {
            continue;
        };
        let Ok(game) = Game::parse(&texts.1).map_err(names_a_place) else { continue };
        let question = Question::joining(board.cities().iter().map(|city| Stop::City(city.name.clone())));
        let Ok(position) = Position::new(board.into(), Setting { game: Some((game.into(), 0)), ..Setting::default() })
        else {
            continue;
        };
        let advice = milepost::advice::advise(&position, milepost::advice::Effort::Quick, &Control::default());
        assert!(!matches!(advice, Err(milepost::advice::AdviceError::Stopped(_))));
        milepost::advice::rentals(&position, &question, &Control::default()).unwrap();
        audit::audit(&position, &Control::default()).unwrap();
        planned += usize::from(plan::plan(&position, &question, &Control::default()).is_ok());
    }
    assert!(planned > 100, "{planned}");
}

#[test]
fn a_name_over_the_limit_is_refused_but_its_file_still_opens_whole() {
    for (file, name) in
        [(BOARD, "Crieff"), (BOARD, "Tay"), (BOARD, "Wool"), (BOARD, "forest"), (BOARD, "Firth and"), (GAME, "Red")]
    {
        let (folder, long) = (Folder::with_samples(), text(file).replace(name, &"W".repeat(3000)));
        folder.write(file, &long);
        let run = folder.run(&format!("matrix --game {GAME} --output m.png"));
        run.refuses("over the limit of 200 characters");
        assert!(run.err.len() < 1000, "{}", run.err);
        let (game, source) = (Game::open(&folder.path(GAME)).unwrap().1, Source::File(folder.path(BOARD)));
        assert!([json::to_text(&*game), source.draft().unwrap().to_text(None)].contains(&long));
    }
}

#[test]
fn a_game_given_as_a_board_or_a_board_as_a_game_is_called_what_it_is() {
    let folder = Folder::with_samples();
    folder.run(&format!("plan Brae --board {GAME}")).refuses("this is a saved game, not a board");
    folder.run(&format!("check {GAME}")).refuses("this is a saved game, not a board");
    folder.run(&format!("plan Brae --game {BOARD}")).refuses("this is a saved board, not a game");
}

#[test]
fn a_turn_budget_too_small_to_build_with_is_named() {
    let folder = Folder::new();
    for budget in [0, 1, 2] {
        folder.write("b.json", text(BOARD).replace("\"turn_budget\": 20", &format!("\"turn_budget\": {budget}")));
        for stops in ["Åsgard Crieff", "Åsgard Crieff Brae 6,3"] {
            let run = folder.run(&format!("plan {stops} --board b.json"));
            assert!(run.status == 1 && run.err.contains(&format!("turn_budget of ${budget}M")), "{}", run.err);
        }
        assert!(folder.run("check b.json").out.contains(&format!("turn_budget of ${budget}M")));
    }
}

#[test]
fn a_game_of_the_first_release_on_a_bundled_board_raises_no_alarm() {
    let folder = Folder::new();
    for (board, fingerprint, section) in
        [("europe", "6a678f8fdcadb509", "76,27 78,27"), ("north-america", "4403b90dfd443796", "45,44 45,46")]
    {
        let players = serde_json::json!([{ "name": "Blue", "track": [section] }]);
        let game = serde_json::json!({ "format": 1, "board": board, "fingerprint": fingerprint, "players": players });
        folder.write("game.json", game.to_string());
        let run = folder.run("plan majors:2 --game game.json");
        assert_eq!((run.status, run.err.as_str()), (0, ""));
    }
}

#[test]
fn an_odd_train_gets_a_message_that_names_the_field() {
    let folder = Folder::with_samples();
    let advise = |fields: Value| {
        let mut game: Value = serde_json::from_str(&text(GAME)).unwrap();
        game["players"][0].as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
        folder.write("g.json", game.to_string());
        folder.run("advise --game g.json")
    };
    advise(json!({ "train": { "at": "99,99" } })).refuses("99,99 (train.at), where there is no milepost");
    for (fields, message) in [
        (json!({ "train": { "at": "11,2" } }), "11,2, where the train stands (train.at)"),
        (json!({ "train": { "at": "5,2", "from": "11,2" } }), "11,2 (train.from)"),
        (json!({ "aboard": ["Wool", "Wool", "Wool"] }), "room for 2 loads, but 3 are aboard"),
        (json!({ "aboard": ["Woo"] }), "Of the loads aboard"),
        (json!({ "turn": { "paid": ["Green"] } }), "Green (turn.paid)"),
    ] {
        let run = advise(fields);
        assert!(run.out.contains(message), "{message}: {}{}", run.out, run.err);
    }
    let sound = advise(json!({ "train": { "at": "5,2", "from": "4,1" }, "turn": { "paid": ["red"] } }));
    assert!(sound.status == 0 && !sound.out.contains("(t"), "{}", sound.out);
}

#[test]
fn any_mangled_train_turn_or_event_gets_advice_or_an_error_that_names_a_place() {
    let board = std::sync::Arc::new(Source::File(data(BOARD)).board().unwrap());
    let parts = [
        r#"{ "kind": "Freight", "at": "5,2", "from": "4,1" }"#,
        r#"{ "moved": 4, "half_rate": true, "paid": ["Red"], "spent": 3, "starts": 1 }"#,
        r#"{ "moved": 2 }"#,
        r#"[{ "kind": "flood", "turns": 2, "river": "Tay" },
            { "kind": "snow", "area": { "within": 2, "of": { "city": "Crieff" } }, "closes_mountains": true },
            { "kind": "strike", "area": { "within": 1, "of": "coast" }, "outside": true }]"#,
    ];
    let mut advised = 0;
    for seed in fuzz_rounds(1500) {
        let (rng, mut parts) = (&mut Rng::with_seed(seed), parts.map(String::from));
        let part = rng.usize(..parts.len());
        parts[part] = mangled(&parts[part], rng);
        let [train, spending, running, events] = &parts;
        let turn = if part == 1 { spending } else { running };
        let saved = text(GAME)
            .replacen(r#""cash""#, &format!(r#""train": {train}, "turn": {turn}, "cash""#), 1)
            .replacen(r#""players""#, &format!(r#""round": 5, "events": {events}, "players""#), 1);
        let advise = || -> Result<(), Box<dyn std::error::Error>> {
            let position = Position::new(board.clone(), Setting::of_player(Game::parse(&saved)?.into(), 0))?;
            let advice = milepost::advice::advise(&position, milepost::advice::Effort::Quick, &Control::default())?;
            assert!(!milepost::report::Report::of_advice(&position, &advice).summary.is_empty());
            Ok(())
        };
        match advise().map_err(|cause| cause.to_string()) {
            Ok(()) => advised += 1,
            Err(cause) => assert!([" line ", "train", "events"].iter().any(|place| cause.contains(place)), "{cause}"),
        }
    }
    assert!(advised > 200, "{advised}");
}
