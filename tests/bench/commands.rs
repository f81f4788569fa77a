//! Every command and export, as a whole process.

use std::process::{Command, Stdio};

use milepost::json;

use crate::{boards, time};

pub fn run() {
    let folder = tempfile::tempdir().unwrap();
    let boards = boards::all(folder.path());
    let mut lines = vec!["plan A B".to_owned(), "plan A B --alternatives".into(), "plan A B C D".into()];
    lines
        .extend(["json", "csv", "md", "xlsx", "svg", "png", "pdf"].map(|format| format!("plan A B --format {format}")));
    let others = [
        "advise",
        "check",
        "matrix",
        "matrix --format xlsx",
        "matrix --format pdf",
        "compare --price mountain=3",
        "audit",
        "deck --generate 120",
        "deck --fair",
        "draw --format png",
        "draw --format pdf",
    ];
    lines.extend(others.map(String::from));
    println!("{:28}{}", "milliseconds", boards.iter().map(|(label, _)| format!("{label:>10}")).collect::<String>());
    let prepare = |(label, path): &(String, std::path::PathBuf)| {
        let ((game, position), file) = (boards::mid_game(path, 1, 2), folder.path().join(format!("{label}-game.json")));
        std::fs::write(&file, json::to_text(&game)).unwrap();
        (path.clone(), file, boards::cities(position.board(), &mut fastrand::Rng::with_seed(2), 4).stops)
    };
    let prepared: Vec<_> = boards.iter().map(prepare).collect();
    for line in lines {
        print!("{line:28}");
        for (board, game, stops) in &prepared {
            let mut command = Command::new(env!("CARGO_BIN_EXE_milepost"));
            let argument = |word: &str| {
                ["A", "B", "C", "D"]
                    .iter()
                    .position(|&stop| stop == word)
                    .map_or(word.into(), |index| stops[index].to_string())
            };
            command.args(line.split(' ').map(argument)).stdout(Stdio::null()).stderr(Stdio::null());
            match line.as_str() {
                "check" => command.arg(board),
                "advise" => command.arg("--game").arg(game),
                _ => command.arg("--board").arg(board),
            };
            let mut has_answer = true;
            let taken = time(|| has_answer = command.status().unwrap().code() < Some(2));
            print!("{:>10}", if has_answer { format!("{taken:.1}") } else { "-".into() });
        }
        println!();
    }
}
