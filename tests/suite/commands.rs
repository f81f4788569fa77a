//! The command line: names, exit statuses and faults outside the program.

use serde_json::json;

use crate::support::Folder;

#[test]
fn names_match_loosely_and_a_wrong_one_is_never_guessed() {
    let folder = Folder::new();
    assert!(folder.run("plan ZURICH kobenh --board Europe").out.starts_with("Zürich to København: $"));
    folder.run("plan Chicargo Denver").refuses("did you mean Chicago?");
    folder.run("plan S Denver").refuses("could be");
    folder.run("plan Chicago Denver --price alpin=3").refuses("did you mean alpine?");
    folder.run("plan majors:8").refuses("the board has 7 major cities");
    folder.run("plan my-track Denver").refuses("my-track needs a game");
    folder.run("plan load:Moonrock").refuses("no supplied load");
    assert!(folder.run_with(["plan", "st louis", "Denver"]).out.starts_with("St. Louis to Denver"));
    folder.run("advise --board europe").refuses("needs a game");
    folder.run("matirx").refuses("did you mean matrix?");
}

#[test]
fn no_plan_exits_with_1_and_a_typed_reason() {
    let folder = Folder::with_samples();
    let cases = [
        ("Denver 999,1", "off_map"),
        ("Denver 0,0", "impassable_goal"),
        ("Denver Miami --budget 5", "too_far"),
        ("Denver Miami --avoid Miami", "unreachable"),
    ];
    for (stops, reason) in cases {
        let run = folder.run(&format!("plan {stops} --format json"));
        assert_eq!((run.status, &run.json()["reason"]), (1, &json!(reason)));
    }
    let players =
        json!([{ "name": "A" }, { "name": "B", "track": ["20,1 22,1"] }, { "name": "C", "track": ["21,0 22,1"] }]);
    folder.write("g.json", json!({ "format": 1, "board": "board-format-1.json", "players": players }).to_string());
    assert_eq!(folder.run("plan Brae --game g.json --format json").json()["reason"], "city_full");
    assert_eq!(folder.run("plan Brae --game g.json --player b").status, 0);
}

#[test]
fn options_change_the_plan() {
    let folder = Folder::with_samples();
    let total = |options: &str| folder.run(&format!("plan {options} --format json")).json()["total"].as_u64().unwrap();
    let ferry = "12,3 Brae --board board-format-1.json --one-way";
    assert_eq!(total(&format!("{ferry} --price clear=2")) - total(ferry), 2);
    assert!(total(&format!("{ferry} --avoid firth")) > total(ferry));
    assert!(
        total("Brae 20,1 --game game-format-1.json --player Red --detached")
            <= total("Brae 20,1 --game game-format-1.json --player Red")
    );
    assert!(folder.run("plan Ashby Eastwick --board tutorial --alternatives").out.contains("M more saves"));
}

#[test]
fn a_game_on_a_changed_board_names_the_sections_that_no_longer_fit() {
    let folder = Folder::with_samples();
    let board = folder.read("board-format-1.json");
    folder.write("board-format-1.json", board.replace("\"lake\": 3", "\"lake\": 4"));
    let run = folder.run("advise --game game-format-1.json");
    assert!(run.status == 0 && run.err.contains("has changed") && run.out.contains("Öl to Crieff"));
    folder.write("board-format-1.json", board.replace("\" . . . ^ #", "\" . . .   #"));
    folder.run("plan Brae --game game-format-1.json").refuses("Blue's section 5,2 7,2 (there is no milepost at 7,2)");
    std::fs::remove_file(folder.path("board-format-1.json")).unwrap();
    folder.run("plan Brae --game game-format-1.json").refuses("its board is not at");
}

#[test]
fn check_exits_with_1_only_on_errors_and_goes_on_past_a_file_that_it_cannot_read() {
    let folder = Folder::with_samples();
    let run = folder.run("check missing.json tutorial");
    assert!(run.status == 2 && run.err.contains("missing.json") && run.out.contains("tutorial: clean"));
    assert_eq!(folder.run("check board-format-1.json europe").status, 0);
    folder.write("b.json", folder.read("board-format-1.json").replace("\"10,1 11,0\", ", ""));
    let run = folder.run("check europe b.json");
    assert!(run.status == 1 && run.out.contains("b.json: Tay has a gap: 10,1 11,0"), "{}", run.out);
}

#[test]
fn the_designers_commands_print_their_tables() {
    let folder = Folder::with_samples();
    let titles = |line: &str| {
        let tables = folder.run(&format!("{line} --format json")).json()["tables"].clone();
        itertools::join(tables.as_array().unwrap().iter().map(|table| table["title"].as_str().unwrap()), ", ")
    };
    assert_eq!(titles("matrix --board tutorial"), "Cost, Length, Detours");
    assert_eq!(
        titles("audit --board board-format-1.json"),
        "Corridors, Unused links, Chokepoints, Winning networks, Payoffs"
    );
    assert_eq!(titles("boards"), "Boards");
    folder.write("new.json", folder.read("board-format-1.json").replace("\"price\": 4", "\"price\": 1"));
    let by_price =
        folder.run_with(["compare", "--board", "board-format-1.json", "--price", "firth ferry=1", "--format", "csv"]);
    assert!(by_price.out.contains(r#""Crieff","Brae""#));
    assert_eq!(folder.run("compare board-format-1.json new.json --format csv").out, by_price.out);
    assert_eq!(folder.run("schema").json()["required"], json!(["format", "name", "grid", "prices", "legend", "map"]));
    assert_eq!(folder.run("--version").out.trim(), concat!("milepost ", env!("CARGO_PKG_VERSION")));
}

#[test]
fn a_closed_pipe_is_quiet() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output =
        std::process::Command::new(env!("CARGO_BIN_EXE_milepost")).arg("matrix").stdout(writer).output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_and_a_missing_display_get_clear_messages() {
    Folder::new().run("plan Denver Miami --format csv --output /dev/full").refuses("No space left");
    let mut window = std::process::Command::new(env!("CARGO_BIN_EXE_milepost"));
    let output =
        window.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET").output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("The commands need no display"));
}

#[test]
fn a_river_is_avoided_by_its_name() {
    let folder = Folder::new();
    let waters = |more: &str| {
        let plan = folder.run(&format!("plan Paris Berlin --board europe --format json{more}")).json();
        plan["steps"].as_array().unwrap().iter().map(|step| step["water"].to_string()).collect::<String>()
    };
    assert!(waters("").contains("Elbe") && !waters(" --avoid elbe").contains("Elbe"));
    folder.run("plan Paris Berlin --board europe --avoid Elba").refuses("did you mean Elbe");
}

#[test]
fn what_a_comparison_avoids_moves_with_a_board_that_was_grown() {
    let folder = Folder::new();
    for (file, left) in [("old.json", 0), ("new.json", 4)] {
        let row = " ".repeat(left) + ".....";
        let city =
            |name, x: usize| serde_json::json!({ "name": name, "size": "small", "at": format!("{},0", left + x) });
        let fields = serde_json::json!({
            "grid": "square", "map": [row, row], "shift": format!("{left},0"), "cities": [city("A", 0), city("B", 4)],
        });
        folder.write(file, crate::support::draft(fields).to_text(None));
    }
    let (plain, avoiding) =
        (folder.run("compare old.json new.json"), folder.run("compare old.json new.json --avoid 2,0"));
    assert_eq!((avoiding.status, avoiding.out), (0, plain.out));
}

#[test]
fn a_what_if_price_gives_the_same_fair_payoffs_as_the_board_s_own() {
    let folder = Folder::with_samples();
    folder.write("dear.json", folder.read("board-format-1.json").replace("\"major\": 5", "\"major\": 15"));
    let payoffs = |board: &str| folder.run(&format!("audit --board {board} --table payoffs --format csv")).out;
    assert!(payoffs("dear.json").contains("Wool"));
    assert_eq!(payoffs("board-format-1.json --price major=15"), payoffs("dear.json"));
}

#[test]
fn loads_that_differ_by_an_accent_are_fetched_from_their_own_cities() {
    let folder = Folder::new();
    let city =
        |name, at, loads: &[&str]| serde_json::json!({ "name": name, "size": "small", "at": at, "loads": loads });
    let cities = [city("Ash", "0,0", &[]), city("Birch", "3,0", &["Pâté"]), city("Cedar", "9,0", &["Pate"])];
    let board = serde_json::json!({ "grid": "square", "map": [".........."], "cities": cities });
    folder.write("b.json", crate::support::draft(board).to_text(None));
    let player = serde_json::json!({ "name": "Blue", "hand": [[{ "load": "Pâté", "to": "Ash", "pays": 20 }]] });
    folder.write("g.json", serde_json::json!({ "format": 1, "board": "b.json", "players": [player] }).to_string());
    let advice = folder.run("advise --game g.json").out;
    assert!(advice.contains("Birch") && !advice.contains("Cedar"), "{advice}");
}

#[test]
fn the_last_seat_at_a_full_table_has_the_same_chokepoints_as_any_other() {
    let folder = Folder::new();
    let players: Vec<_> = (0..12).map(|seat| serde_json::json!({ "name": format!("p{seat:02}") })).collect();
    folder.write("g.json", serde_json::json!({ "format": 1, "board": "europe", "players": players }).to_string());
    let of =
        |player| folder.run(&format!("audit --game g.json --player {player} --table chokepoints --format csv")).out;
    assert!(of("p10").contains("Paris"));
    assert_eq!(of("p11"), of("p10"));
}
