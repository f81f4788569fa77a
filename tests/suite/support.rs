//! Small boards, positions and runs of the binary.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use milepost::board::{Board, Draft, Source};
use milepost::control::Control;
use milepost::game::Game;
use milepost::grid::{Edge, Point};
use milepost::plan::{self, Plan, Position, Question, Setting};
use milepost::report::Table;
use serde_json::{Value, json};

pub fn data(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data").join(name)
}

pub fn point(text: &str) -> Point {
    text.parse().unwrap()
}

pub fn edge(text: &str) -> Edge {
    text.parse().unwrap()
}

/// A hex-rows board at the series' prices, with `fields` laid over it.
pub fn draft(fields: Value) -> Draft {
    let mut board = json!({
        "format": 1, "name": "Test", "grid": "hex-rows",
        "prices": { "clear": 1, "mountain": 2, "alpine": 5, "small": 3, "medium": 3, "major": 5, "river": 2, "lake": 3 },
        "legend": { ".": "clear", "^": "mountain", "A": "alpine" },
    });
    board.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    Draft::parse(&board.to_string()).unwrap()
}

pub fn open(draft: Draft) -> Position {
    Position::open(Board::new(draft).unwrap().into())
}

pub fn bundled(name: &'static str) -> Position {
    open(Source::Bundled(name).draft().unwrap())
}

pub fn in_game(draft: Draft, players: Value) -> Position {
    let game = Game::parse(&json!({ "format": 1, "board": "", "players": players }).to_string()).unwrap();
    let setting = Setting { game: Some((Arc::new(game), 0)), ..Setting::default() };
    Position::new(Board::new(draft).unwrap().into(), setting).unwrap()
}

pub fn question(position: &Position, stops: &[&str]) -> Question {
    Question::between(stops, position.board()).unwrap()
}

pub fn plan(position: &Position, stops: &[&str]) -> Plan {
    plan::plan(position, &question(position, stops), &Control::default()).unwrap()
}

/// The rows of a table, each with bars between its cells.
pub fn rows(table: &Table) -> Vec<String> {
    table.rows().map(|row| itertools::join(row, "|")).collect()
}

pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Run {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap_or_else(|_| panic!("no JSON: {}{}", self.out, self.err))
    }

    #[track_caller]
    pub fn refuses(&self, cause: &str) {
        assert!(self.status == 2 && self.err.contains(cause), "exit {}: {}", self.status, self.err);
    }
}

/// A folder to run the binary in.
pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// With the saved board and game of format 1 in it.
    pub fn with_samples() -> Self {
        let folder = Self::new();
        for name in ["board-format-1.json", "game-format-1.json"] {
            folder.write(name, std::fs::read(data(name)).unwrap());
        }
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        std::fs::write(self.path(name), contents).unwrap();
        self.path(name)
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn run(&self, line: &str) -> Run {
        self.run_with(line.split(' '))
    }

    pub fn run_with<S: AsRef<std::ffi::OsStr>>(&self, arguments: impl IntoIterator<Item = S>) -> Run {
        let output = std::process::Command::new(env!("CARGO_BIN_EXE_milepost"))
            .current_dir(&self.0)
            .args(arguments)
            .output()
            .unwrap();
        let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
        Run { status: output.status.code().unwrap(), out: text(&output.stdout), err: text(&output.stderr) }
    }
}

/// Ash, with Wool, then Birch at 5,0, a ferry from 7,0 to 9,0, and Red's track on to Dale.
pub fn short_line(train: Value) -> (Arc<Board>, Game) {
    let draft = draft(json!({
        "grid": "square", "map": ["........ ......", "........"], "chips": { "Wool": 1 },
        "rules": { "turn_budget": 20 },
        "cities": [
            { "name": "Ash", "size": "small", "at": "0,0", "loads": ["Wool"] },
            { "name": "Birch", "size": "small", "at": "5,0" },
            { "name": "Dale", "size": "small", "at": "14,0" },
        ],
        "links": [{ "kind": "ferry", "ends": "7,0 9,0", "price": 4 }],
    }));
    let track = |from: u32, to: u32| Vec::from_iter((from..to).map(|x| format!("{x},0 {},0", x + 1)));
    let hand = json!([[{ "load": "Wool", "to": "Birch", "pays": 10 }]]);
    let game = json!({ "format": 1, "board": "", "round": 5, "players": [
        { "name": "Blue", "cash": 21, "train": train, "hand": hand, "track": track(0, 7) },
        { "name": "Red", "cash": 0, "track": track(9, 14) },
    ]});
    (Board::new(draft).unwrap().into(), Game::parse(&game.to_string()).unwrap())
}
