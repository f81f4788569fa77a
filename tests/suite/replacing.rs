//! What a command may and may not write over.

use milepost::board::Draft;

use crate::importing::{folder_of, master_map};
use crate::support::{Folder, data};
use crate::tracing::{Photo, photograph};

/// A transcription, and a photograph with its clicks.
fn sources() -> Folder {
    let (folder, Photo { pixels, clicks, .. }) = (folder_of(&master_map()), photograph("tutorial", false));
    pixels.save(folder.path("photo.png")).unwrap();
    folder.write("photo.clicks.json", serde_json::to_string(&clicks).unwrap());
    folder
}

const COMMANDS: [&str; 9] = [
    "import .",
    "trace photo.png",
    "schema",
    "plan Denver Miami",
    "check tutorial",
    "boards",
    "matrix --board tutorial",
    "audit --board tutorial",
    "compare --board tutorial --price clear=2",
];

#[test]
fn no_command_replaces_a_board_or_a_game_without_force() {
    let folder = sources();
    let [board, game] =
        ["board-format-1.json", "game-format-1.json"].map(|name| std::fs::read_to_string(data(name)).unwrap());
    let half_edited = format!("// To mend\n{}", board.replacen("],", "]", 1));
    for command in COMMANDS {
        for (text, kind) in [(&board, "board"), (&game, "game"), (&half_edited, "board")] {
            folder.write("mine.json", text);
            folder
                .run(&format!("{command} --output mine.json"))
                .refuses(&format!("holds a {kind}; choose another file, or add --force"));
            assert_eq!(folder.read("mine.json"), *text);
        }
        assert_eq!(folder.run(&format!("{command} --output mine.json --force")).status, 0);
        assert_ne!(folder.read("mine.json"), half_edited);
    }
}

#[test]
fn a_report_replaces_an_earlier_one_and_a_dash_is_standard_output() {
    let folder = sources();
    for command in &COMMANDS[2..] {
        (0..2).for_each(|_| assert_eq!(folder.run(&format!("{command} --output out.json")).err, ""));
    }
    for command in COMMANDS {
        let run = folder.run(&format!("{command} --output -"));
        assert!(run.status == 0 && run.out == folder.run(command).out && !folder.path("-").exists(), "{command}");
    }
    assert!(Draft::parse(&folder.run("import . --output -").out).is_ok());
}

#[test]
fn not_even_force_replaces_the_photo_of_a_board_that_is_read() {
    let folder = sources();
    let photo = std::fs::read(folder.path("photo.png")).unwrap();
    folder.run("trace photo.png --output traced.json");
    for command in [
        "compare traced.json tutorial",
        "compare tutorial traced.json",
        "check traced.json",
        "check tutorial traced.json",
    ] {
        folder.run(&format!("{command} --output photo.png --force")).refuses("choose another file");
    }
    assert_eq!(std::fs::read(folder.path("photo.png")).unwrap(), photo);
}
