//! The importers, on small files in each transcription's format.

use fastrand::Rng;
use itertools::Itertools;
use milepost::board::Draft;
use milepost::import::{Edition, Imported, import};
use serde_json::{Value, json};

use crate::reading::{fuzz_rounds, mangled};
use crate::support::{self, Folder, edge, open};

/// Along one row: Århus, a mountain, a river, a port; across a gap, a port and Venezia.
pub fn master_map() -> Vec<(&'static str, Value)> {
    let post = |column: i32, kind: &str, city: Option<&str>, neighbours: &[i32]| {
        let crossing = |&other: &i32| {
            let is_wet = column + other == 3;
            (
                format!("r0_c{other}"),
                json!({ "river": is_wet, "river_name": is_wet.then_some("Rhône"), "lake": false, "lake_name": null }),
            )
        };
        let mut post = json!({ "row": 0, "col": column, "type": kind, "city_name": city, "neighbors": Value::Object(neighbours.iter().map(crossing).collect()) });
        if kind == "ferry" {
            post["ferry_link"] = json!({ "to": format!("r0_c{}", 6 - column), "cost_ecu": 8 });
        }
        (format!("r0_c{column}"), post)
    };
    let posts = [
        post(0, "small_city", Some("Arhus"), &[1]),
        post(1, "mountain", None, &[0, 2]),
        post(2, "ferry", None, &[1]),
        post(4, "ferry", None, &[5]),
        post(5, "medium_city", Some("Venezia"), &[4]),
    ];
    let demand = |city| json!({ "city_name": city, "resource_name": "Cheese", "amount": 17 });
    vec![
        ("master_map.json", Value::Object(posts.into_iter().collect())),
        ("resources_to_cities.json", json!({ "Cheese": { "name": "Cheese", "amount": "3", "cities": ["Århus"] } })),
        ("route_cards.json", json!([[demand("Venizia"), demand("Quux")]])),
    ]
}

fn grid_points() -> Vec<(&'static str, Value)> {
    let point = |id: &str, kind: &str, name: Option<&str>, x: i32, y: i32| json!({ "Id": id, "Type": kind, "Name": name, "GridX": x, "GridY": y, "Ocean": null });
    let points = json!([
        point("a", "Major City", Some("Paris"), 0, 0),
        point("b", "Major City Outpost", Some("Paris"), 1, 0),
        point("c", "Major City Outpost", Some("Paris"), 0, 1),
        point("p", "Alpine", None, 1, 1),
        point("p", "Ferry Port", Some("Calais"), 2, 1),
        point("w", "Water", None, 3, 1),
        point("q", "Small City", Some("Dover"), 4, 1),
    ]);
    let crossings = json!({ "riverEdges": ["1,1|1,2"], "nonRiverWaterEdges": ["0,1|1,1", "1,2|1,3"], "riverAttribution": { "1,1|1,2": ["Seine"] } });
    vec![
        ("gridPoints.json", points),
        (
            "ferryPoints.json",
            json!({ "ferryPoints": [{ "Name": "Dover_Calais", "connections": ["p", "q"], "cost": 4 }] }),
        ),
        (
            "rivers.json",
            json!([{ "Name": "Seine", "Edges": [{ "Start": { "Col": 1, "Row": 1 }, "End": { "Row": 2, "Col": 1 } }] }]),
        ),
        ("waterCrossings.json", crossings),
        ("load_cities.json", json!({ "LoadConfiguration": [{ "Fish": ["Dover"], "count": 3 }] })),
    ]
}

/// Two columns of six, with a river between them, and below it a lake that is a channel in one place.
fn empire_builder() -> Vec<(&'static str, Value)> {
    let cell = |(a, b): (i32, i32)| json!({ "a": a, "b": b, "cls": if (a, b) == (-1, 1) { "mtn" } else if b == 3 { "none" } else { "clear" }, "ctype": null });
    let cells = (-2..=0).cartesian_product(-3..=3).map(cell).collect_vec();
    let city = |cell: [i32; 2], name: &str, load: &str| json!({ "cell": cell, "name": name, "type": "small", "loads": [load] });
    let river = (-3..=0).flat_map(|b| [[-1, b, 0, b], [-1, b + 1, 0, b]]).collect_vec();
    let crossings = json!({
        "plus2": river, "house_marked_crossings": [[-1, 1, 0, 1]], "impassable": [[-1, 2, 0, 1], [-1, 2, 0, 2], [0, 2, 0, 3]],
    });
    let card = json!([{ "city": "Eastwick", "payout": 9, "load": "flour" }]);
    vec![
        ("eb-board-mileposts.json", json!({ "cells": cells })),
        (
            "eb-cities-verified.json",
            json!({ "cities": [city([-1, -2], "Ashby", "flouur"), city([0, -2], "Eastwock", "tea")] }),
        ),
        ("eb-crossings-verified.json", crossings),
        ("eb-demand-cards.json", json!({ "3": card, "1": card })),
    ]
}

pub fn folder_of(files: &[(&str, Value)]) -> Folder {
    let folder = Folder::new();
    files.iter().for_each(|(name, contents)| _ = folder.write(name, contents.to_string()));
    folder
}

#[test]
fn a_master_map_gives_a_board_and_reports_each_guess() {
    let folder = folder_of(&master_map());
    let run = folder.run("import . --output mine.json");
    for said in ["\"Venizia\" was taken for Venezia.", "There is no city like \"Quux\"", "Arhus to Venezia ferry"] {
        assert!(run.out.contains(said), "{}{}", run.out, run.err);
    }
    assert!(!run.out.contains("Århus"));
    assert_eq!(Draft::parse(&folder.read("mine.json")).unwrap().chips["Cheese"], 3);
    assert_eq!(folder.run("plan load:Cheese Venezia --board mine.json --format json").json()["total"], 2 + 2 + 8 + 3);
    folder.run("import . --output master_map.json").refuses("choose another file");
}

#[test]
fn grid_points_give_a_board_and_report_what_is_left_out() {
    let imported = import(&folder_of(&grid_points()).path("")).unwrap();
    let waters = imported.draft.waters.iter().map(|water| (water.label(), water.edges.clone())).collect_vec();
    assert_eq!(waters, [("lake".into(), vec![edge("2,0 3,1")]), ("Seine".into(), vec![edge("3,1 5,1")])]);
    let notes = imported.notes.join("\n");
    assert!(notes.contains("1 edge of lake (5,1 7,1)") && notes.contains("There is no demand_cards.json"), "{notes}");
    assert_eq!(support::plan(&open(imported.draft), &["Paris", "load:Fish"]).total.0, 5 + 2 + 4);
}

#[test]
fn any_mangled_transcription_gives_a_draft_or_an_error_that_names_a_file() {
    let mut imported = 0;
    for seed in fuzz_rounds(600) {
        let (rng, files) = (&mut Rng::with_seed(seed), [master_map, grid_points, empire_builder][seed as usize % 3]());
        let (folder, (name, contents)) =
            (folder_of(&files), &files[rng.usize(..2 * files.len()).saturating_sub(files.len())]);
        folder.write(name, mangled(&contents.to_string(), rng));
        match import(&folder.path("")) {
            Ok(board) => imported += usize::from(board.draft.symbols().count() > 2),
            Err(cause) => assert!(cause.to_string().contains(".json"), "{cause}"),
        }
    }
    assert!(imported > 100);
}

#[test]
fn a_transcription_is_found_from_the_root_of_its_download_and_a_zip_must_be_unpacked() {
    let folder = Folder::new();
    folder.write("download.zip", "PK");
    folder.run("import download.zip").refuses("unpack it");
    folder.run("import .").refuses("unpack it");
    std::fs::create_dir_all(folder.path("download/project-main/configuration")).unwrap();
    for (name, contents) in grid_points() {
        folder.write(&format!("download/project-main/configuration/{name}"), contents.to_string());
    }
    assert_eq!(import(&folder.path("download")).unwrap().draft.cities.len(), 2);
}

#[test]
fn the_2009_edition_has_the_tunnel_one_more_ferry_and_three_lower_prices() {
    let city = |name: &str, at: &str| json!({ "name": name, "size": "small", "at": at });
    let ferry = |ends: &str| json!({ "kind": "ferry", "ends": ends, "price": 8 });
    let rows = (0..20).map(|y| if y % 2 == 0 { ". " } else { " ." }.repeat(20)).collect_vec();
    let draft = support::draft(json!({
        "map": rows,
        "cities": [city("Dublin", "0,0"), city("London", "2,10"), city("Antwerpen", "14,14"), city("Szczecin", "30,16")],
        "links": [ferry("0,0 4,0"), ferry("6,12 7,13"), ferry("29,13 28,10"), ferry("21,3 20,0")],
    }));
    let older = Imported { draft, notes: Vec::new(), sources: Vec::new() };
    assert_eq!(older.clone().of_edition(Edition::Older).unwrap().draft, older.draft);
    let links = older.of_edition(Edition::Of2009).unwrap().draft.links;
    assert_eq!(links.iter().map(|link| link.price.unwrap().0).collect_vec(), [6, 20, 4, 4, 4]);
    assert_eq!((links[1].players, links[1].stops_trains(), links[4].ends), (Some(1), false, edge("7,11 11,13")));
    folder_of(&master_map()).run("import . --edition 1066").refuses("older or 2009");
}

#[test]
fn empire_builder_is_read_with_its_slips_mended_and_its_rivers_joined() {
    let folder = Folder::new();
    for (name, contents) in empire_builder() {
        let within = if name.contains("cards") { "Cards" } else { "Map" };
        std::fs::create_dir_all(folder.path(within)).unwrap();
        folder.write(&format!("{within}/{name}"), contents.to_string());
    }
    let Imported { draft, notes, .. } = import(&folder.path("")).unwrap();
    for said in ["\"flouur\" was taken for flour", "\"Eastwock\" was taken for Eastwick", "1 edge of barriers"] {
        assert!(notes.iter().any(|note| note.contains(said)), "{notes:?}");
    }
    let waters = draft.waters.iter().map(|water| (water.label(), water.edges.len())).collect_vec();
    assert_eq!(waters, [("lake".into(), 1), ("Ashby river".into(), 8)]);
    assert_eq!(draft.cards.iter().map(Vec::len).collect_vec(), [1, 0, 1]);
    assert_eq!(support::plan(&open(draft), &["load:Flour", "Eastwick"]).total.0, 2 + 3);
    folder.run("import . --edition 2009").refuses("only Eurorails");
}
