//! The worked examples, one rule each, through the command line.

use serde_json::{Value, json};

use crate::support::{Folder, data};

fn run_cases(file: &str) {
    let (folder, cases) = (Folder::new(), std::fs::read_to_string(data(file)).unwrap());
    for case in cases.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()) {
        folder.write("board.json", case["board"].to_string());
        let mut line = vec!["plan --format json".to_owned()];
        line.extend(case["stops"].as_array().unwrap().iter().map(|stop| stop.as_str().unwrap().into()));
        line.extend(case["one_way"].as_bool().filter(|&one_way| one_way).map(|_| "--one-way".into()));
        line.push(case["tracks"].as_array().map_or("--board board.json".into(), |tracks| {
            let players: Value = tracks
                .iter()
                .enumerate()
                .map(|(seat, track)| json!({ "name": seat.to_string(), "track": track }))
                .collect();
            folder.write("game.json", json!({ "format": 1, "board": "board.json", "players": players }).to_string());
            "--game game.json".into()
        }));
        let run = folder.run(&line.join(" "));
        assert_eq!(
            (&run.json()["total"], run.status),
            (&case["total"], i32::from(case["total"].is_null())),
            "{}",
            case["shows"]
        );
    }
    assert!(cases.lines().count() > 5);
}

#[test]
fn each_rule_of_pricing_gives_its_total() {
    run_cases("examples.jsonl");
}

#[test]
fn each_rule_of_a_game_gives_its_total() {
    run_cases("examples-games.jsonl");
}

#[test]
fn each_rule_of_ports_major_cities_and_gates_gives_its_total() {
    run_cases("examples-series.jsonl");
}
