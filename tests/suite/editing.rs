//! Changes to a draft.

use emath::pos2;
use fastrand::Rng;
use itertools::Itertools;
use milepost::audit::check;
use milepost::board::{BUNDLED, CitySize, Draft, Source};
use milepost::control::Control;
use milepost::edit::{EditError, Margins, crossed_edges};
use milepost::grid::Grid;
use milepost::money::Money;
use milepost::plan::{self, Question, Stop};
use serde_json::json;

use crate::support::{self, Folder, data, open, point};

#[test]
fn no_track_passes_a_freehand_stroke_but_over_an_edge_that_it_marked() {
    for (seed, &grid) in (0..40).cartesian_product(Grid::ALL) {
        let (rng, mut draft) = (&mut Rng::with_seed(seed), Draft::blank("Test", grid, 12, 10).unwrap());
        // Every other stroke runs through the mileposts themselves.
        let wobble = |y| pos2(if seed % 2 == 0 { 3.0 + 4.0 * rng.f32() } else { rng.u8(3..7).into() }, y as f32);
        let edges = crossed_edges(&draft, &(-2..13).map(wobble).collect_vec());
        draft.add_water("Tay", "river", &edges);
        assert!(check(&draft).iter().all(|finding| !finding.problem.key().starts_with("gap")));
        draft.add_barriers(&edges);
        let posts = draft.symbols().map(|(at, _)| at).collect_vec();
        let question = Question::joining([posts[0], posts[posts.len() - 1]].map(Stop::Post));
        assert!(plan::plan(&open(draft), &question, &Control::default()).is_err(), "seed {seed} on {grid}");
    }
}

#[test]
fn a_fill_keeps_to_its_stretch_and_sea_spares_cities() {
    let mut draft = support::draft(
        serde_json::json!({ "map": [". . ^ . ."], "waters": [{ "kind": "river", "edges": ["6,0 8,0"] }] }),
    );
    draft.paint(&draft.stretch(point("0,0")), 'A');
    assert_eq!(draft.map, ["A A ^ . ."]);
    draft.add_city(point("6,0"), CitySize::Small).unwrap();
    draft.paint(&draft.stretch(point("8,0")), ' ');
    assert_eq!((draft.map[0].trim_end(), draft.waters.len()), ("A A ^ .", 0));
}

#[test]
fn growing_moves_everything_and_cropping_never_cuts_a_city() {
    let original = Source::File(data("board-format-1.json")).draft().unwrap();
    let mut draft = original.clone();
    draft.resize(Margins { left: 3, top: 2, right: 4, bottom: 1 }).unwrap();
    let total = |draft: &Draft| support::plan(&open(draft.clone()), &["Åsgard", "Brae", "Crieff"]).total;
    assert_eq!((draft.cities[0].at, total(&draft)), (point("5,3"), total(&original)));
    draft.resize(Margins { left: -3, top: -2, right: -4, bottom: -1 }).unwrap();
    assert_eq!(Draft { map: draft.map.iter().map(|row| row.trim_end().into()).collect(), ..draft.clone() }, original);
    assert_eq!(draft.resize(Margins { right: -1, ..Margins::default() }), Err(EditError::InTheWay("Brae".into())));
    assert!(matches!(draft.resize(Margins { right: 2_000_000, ..Margins::default() }), Err(EditError::Limit(_))));
}

#[test]
fn cards_follow_a_renamed_city_and_a_price_in_use_stays() {
    let mut draft = Source::File(data("board-format-1.json")).draft().unwrap();
    for typed in ["Crief", "", "Åsgard", "Åsgard Minor"] {
        draft.rename_city(2, typed);
    }
    assert_eq!(draft.cards[0].iter().map(|demand| demand.to.as_str()).collect_vec(), ["Åsgard", "Åsgard Minor"]);
    assert_eq!(draft.add_terrain("Fen", Money(4)), Ok('e'));
    assert_eq!(
        (draft.remove_price("fen"), draft.remove_price("forest")),
        (Ok(()), Err(EditError::InUse("forest".into())))
    );
}

#[test]
fn saving_loses_nothing_and_one_milepost_changes_one_line() {
    for (name, _) in BUNDLED {
        let mut draft = Source::Bundled(name).draft().unwrap();
        let before = draft.to_text(None);
        assert_eq!(Draft::parse(&before).unwrap(), draft);
        let (clear, _) = draft.symbols().find(|(_, symbol)| *symbol == '.').unwrap();
        draft.paint(&[clear], 'A');
        assert_eq!(before.lines().zip_eq(draft.to_text(None).lines()).filter(|(old, new)| old != new).count(), 1);
    }
}

#[test]
fn a_saved_game_keeps_its_track_in_place_when_its_board_is_grown() {
    let (folder, line) = (Folder::with_samples(), "plan Crieff --game game-format-1.json --format json");
    let (board, game) = (Source::File(data("board-format-1.json")).draft().unwrap(), folder.read("game-format-1.json"));
    let joins_at = |margins: Margins| json!(point("7,2").shifted((margins.left, margins.top)));
    assert_eq!(folder.run(line).json()["stops"][1]["at"], joins_at(Margins::default()));
    let handwritten = game.lines().filter(|line| !line.contains("fingerprint")).join("\n");
    for margins in [Margins { left: 2, ..Margins::default() }, Margins { left: 3, top: 2, right: 1, bottom: 2 }] {
        let mut grown = board.clone();
        grown.resize(margins).unwrap();
        let unrecorded = Draft { shift: None, ..grown.clone() };
        grown.paint(&[point("8,3").shifted((margins.left, margins.top))], 'A');
        for (board, game, says) in [
            (&grown, &game, "has moved"),
            (&unrecorded, &game, "has moved"),
            (&grown, &handwritten, "has no \"shift\""),
        ] {
            folder.write("board-format-1.json", board.to_text(None));
            folder.write("game-format-1.json", game);
            let run = folder.run(line);
            assert!(run.err.contains(says), "{}", run.err);
            assert_eq!(run.json()["stops"][1]["at"], joins_at(margins));
        }
    }
}

#[test]
fn growing_a_board_moves_no_route() {
    let board = Source::Bundled("tutorial").draft().unwrap();
    let mut grown = board.clone();
    grown.resize(Margins { left: 4, top: 2, ..Margins::default() }).unwrap();
    assert_eq!(milepost::audit::compare(&open(board), &open(grown), &Control::default()).unwrap().changes, []);
}

#[test]
fn a_terrain_is_in_use_under_any_of_its_characters() {
    let legend = serde_json::json!({ ".": "clear", "m": "mountain", "M": "mountain" });
    let mut draft = crate::support::draft(serde_json::json!({ "legend": legend, "map": [". M"] }));
    assert!(draft.remove_price("mountain").is_err());
    draft.map = vec![". .".into()];
    draft.remove_price("mountain").unwrap();
    assert_eq!(draft.legend.len(), 1);
}
