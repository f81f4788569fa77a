//! Each export, read back.

use calamine::{Data, Reader};
use itertools::Itertools;
use resvg::usvg::{self, Font, FontData, FontKey, FontResolver};
use serde_json::{Value, json};

use crate::support::{Folder, draft};

const NAMES: [&str; 4] = ["=1+1", "<b>&", "A|B", "Zürich"];
/// Mountain 2, city 3, alpine 5 and river 2, city 3, clear 1, city 3.
const TOTAL: f64 = 19.0;

/// A folder with the plan through four awkward names exported as `file`.
fn exported(file: &str) -> Folder {
    let cities = NAMES
        .iter()
        .enumerate()
        .map(|(index, name)| json!({ "name": name, "size": "small", "at": format!("{},0", 4 * index) }));
    let waters = json!([{ "name": "@Tay", "kind": "river", "edges": ["4,0 6,0"] }]);
    let folder = Folder::new();
    folder.write(
        "b.json",
        draft(json!({ "map": [". ^ . A . . ."], "cities": cities.collect_vec(), "waters": waters })).to_text(None),
    );
    let run = folder.run(&format!("plan {} --board b.json --output {file}", NAMES.join(" ")));
    assert_eq!((run.status, run.err.as_str()), (0, ""));
    folder
}

#[test]
fn csv_has_a_row_a_step_numbers_as_numbers_and_no_formulas() {
    let text = exported("p.csv").read("p.csv");
    let mut reader = csv::Reader::from_reader(text.strip_prefix('\u{feff}').unwrap().as_bytes());
    let (titles, rows) = (reader.headers().unwrap().clone(), reader.records().map(Result::unwrap).collect_vec());
    let column =
        |title| rows.iter().map(|row| &row[titles.iter().position(|other| other == title).unwrap()]).collect_vec();
    assert_eq!(column("Cost").iter().map(|cost| cost.parse::<f64>().unwrap()).sum::<f64>(), TOTAL);
    assert_eq!(column("To x"), ["2", "4", "6", "8", "10", "12"]);
    assert_eq!((column("From")[0], column("Water")[2], column("To")[5]), ("'=1+1", "'@Tay", "Zürich"));
}

#[test]
fn xlsx_has_steps_and_subtotals_that_add_up_and_names_as_strings() {
    let folder = exported("p.xlsx");
    let mut book: calamine::Xlsx<_> = calamine::open_workbook(folder.path("p.xlsx")).unwrap();
    for sheet in ["Ledger", "Subtotals"] {
        let cells = book.worksheet_range(sheet).unwrap();
        let column = cells.rows().next().unwrap().iter().position(|title| title == "Cost").unwrap();
        let costs =
            cells.rows().skip(1).map(|row| if let Data::Float(cost) = row[column] { cost } else { panic!("{row:?}") });
        assert_eq!(costs.sum::<f64>(), TOTAL);
        assert!(book.worksheet_formula(sheet).unwrap().is_empty());
    }
    assert!(book.worksheet_range("Ledger").unwrap().used_cells().any(|(_, _, cell)| cell == "=1+1"));
}

#[test]
fn json_markdown_and_text_add_up_and_keep_names() {
    let answer: serde_json::Value = serde_json::from_str(&exported("p.json").read("p.json")).unwrap();
    assert_eq!(
        answer["steps"].as_array().unwrap().iter().map(|step| step["cost"].as_f64().unwrap()).sum::<f64>(),
        TOTAL
    );
    assert_eq!(answer["stops"][1]["city"], "<b>&");
    let markdown = exported("p.md").read("p.md");
    assert!(markdown.contains(r"\<b\>\&") && markdown.contains(r"A\|B") && !markdown.contains("<b>"));
    let ledger = |text: &str, first: &str| {
        text.lines().skip_while(|line| !line.contains(first)).skip(1).take(6).map(String::from).collect_vec()
    };
    let sum = |rows: Vec<String>| {
        rows.iter()
            .map(|row| row.replace('|', " ").split_whitespace().nth_back(1).unwrap().parse::<f64>().unwrap())
            .sum::<f64>()
    };
    assert_eq!(sum(ledger(&markdown, "--:")), TOTAL);
    assert_eq!(sum(ledger(&exported("p.txt").read("p.txt"), "Heading")), TOTAL);
}

#[test]
fn svg_is_well_formed_with_names_as_text_and_prices_that_add_up() {
    let svg = exported("p.svg").read("p.svg");
    let document = usvg::roxmltree::Document::parse(&svg).unwrap();
    let texts = document.descendants().filter(|node| node.has_tag_name("text")).collect_vec();
    assert!(NAMES.iter().all(|name| texts.iter().any(|node| node.text() == Some(name))));
    let in_crayon = texts.iter().filter(|node| node.attribute("fill") == Some("#d94a0f"));
    assert_eq!(in_crayon.map(|node| node.text().unwrap().parse::<f64>().unwrap()).sum::<f64>(), TOTAL);
}

#[test]
fn png_shows_sea_land_and_the_crayon_line() {
    let picture = image::open(exported("p.png").path("p.png")).unwrap().into_rgb8();
    for colour in [[0xb4, 0xd5, 0xe6], [0xfa, 0xf5, 0xe6], [0xd9, 0x4a, 0x0f]] {
        assert!(picture.pixels().filter(|pixel| pixel.0 == colour).count() > 2000, "{colour:?}");
    }
}

#[test]
fn pdf_embeds_its_font_and_a_board_is_printed_on_tiles() {
    let folder = exported("p.pdf");
    let read = |name| String::from_utf8_lossy(&std::fs::read(folder.path(name)).unwrap()).into_owned();
    assert!(read("p.pdf").starts_with("%PDF") && read("p.pdf").contains("/FontFile2"));
    assert_eq!(folder.run("draw --board tutorial --output t.pdf").status, 0);
    assert!(read("t.pdf").contains("/MediaBox[0 0 595.5 842.25]"));
    assert_eq!(folder.run("draw --board tutorial --paper letter --output t.pdf").status, 0);
    assert!(read("t.pdf").contains("/MediaBox[0 0 612 792]"));
}

#[test]
fn a_prototype_has_its_loads_cards_and_chips_and_no_empty_sheet() {
    let folder = Folder::new();
    // Two islands, with room for several sheets of sea between them.
    let draft = crate::support::draft(serde_json::json!({
        "grid": "square",
        "map": [format!("...{}...", " ".repeat(80))],
        "cities": [
            { "name": "Ash", "size": "small", "at": "1,0", "loads": ["Wool"] },
            { "name": "Birch", "size": "small", "at": "84,0" },
        ],
        "cards": [[], [{ "load": "Wool", "to": "Birch", "pays": 61 }]],
        "chips": { "Wool": 5 },
        "links": [{ "kind": "ferry", "ends": "2,0 83,0", "price": 8, "players": 1 }],
        "rules": { "majors_to_win": 2 },
    }));
    folder.write("b.json", draft.to_text(None));
    folder.run("draw --board b.json --output b.pdf");
    let pages = pdf_extract::extract_text_by_pages(folder.path("b.pdf")).unwrap();
    let pages = pages.iter().map(|page| page.split_whitespace().join("")).collect_vec();
    let [key @ .., west, east, cards, chips] = &pages[..] else { panic!("{pages:?}") };
    assert!(key.concat().contains("smallcity3") && key.concat().contains("Winwith$250M"), "{key:?}");
    assert!(key.concat().contains("nearAshandBirch,takes1player.") && key.concat().contains("Nobodycanwin"), "{key:?}");
    assert!(west.contains("Sheet1of2") && west.contains("AshWool") && east.contains("Birch"), "{west} {east}");
    assert!(cards.ends_with("261WoolBirch"), "{cards}");
    assert_eq!(chips.matches("Wool").count(), 5);
}

#[test]
fn a_build_sheet_for_sixteen_sections_is_one_page() {
    let folder = Folder::new();
    for stops in ["Paris Milano", "Paris Lyon Bruxelles", "Berlin Wien Hamburg"] {
        let steps = folder.run(&format!("plan {stops} --board europe --format json")).json()["steps"].take();
        let sections = steps.as_array().unwrap().iter().filter(|step| step["kind"] == "build").count();
        folder.run(&format!("plan {stops} --board europe --output p.pdf"));
        let pdf = String::from_utf8_lossy(&std::fs::read(folder.path("p.pdf")).unwrap()).into_owned();
        assert!(sections >= 11 && pdf.contains("/Count 1/"), "{stops}: {sections} sections");
    }
}

#[test]
fn people_get_landmarks_and_folded_free_steps_where_programs_get_coordinates_and_every_row() {
    let folder = Folder::new();
    let (board, game) = crate::support::short_line(json!({}));
    folder.write("b.json", board.draft().to_text(None));
    folder.write("g.json", milepost::json::to_text(&milepost::game::Game { board: "b.json".into(), ..game }));
    let text = folder.run("plan Ash 7,1 --game g.json").out;
    assert!(
        text.contains("From the port of the Birch to Dale ferry (2 E of Birch) go 1 S, ending 2 E and 1 S of Birch."),
        "{text}"
    );
    assert!(text.contains("7 × own track") && !text.contains(",0") && !text.contains(",1"), "{text}");
    assert_eq!(folder.run("plan Ash 7,1 --game g.json --format csv").out.lines().count(), 1 + 8);
}

/// All the text and numbers that a file shows, as a reader of its format finds them.
fn words_in(folder: &Folder, file: &str) -> String {
    fn leaves(value: &Value) -> String {
        match value {
            Value::Array(items) => items.iter().map(leaves).join(" "),
            Value::Object(fields) => fields.values().map(leaves).join(" "),
            Value::String(text) => text.clone(),
            other => other.to_string(),
        }
    }
    let words = match file.rsplit('.').next().unwrap() {
        "txt" => folder.read(file),
        "md" => folder.read(file).replace(['|', '\\'], " "),
        "json" => leaves(&serde_json::from_str(&folder.read(file)).unwrap()),
        "csv" => {
            let records = csv::Reader::from_path(folder.path(file)).unwrap().into_records();
            records.map(|record| record.unwrap().iter().join(" ")).join(" ")
        }
        "xlsx" => {
            let mut book: calamine::Xlsx<_> = calamine::open_workbook(folder.path(file)).unwrap();
            book.worksheets().iter().flat_map(|(_, cells)| cells.used_cells().map(|(_, _, cell)| cell)).join(" ")
        }
        "svg" => {
            let svg = folder.read(file);
            let document = resvg::usvg::roxmltree::Document::parse(&svg).unwrap();
            document.descendants().filter(|node| node.has_tag_name("text")).filter_map(|node| node.text()).join(" ")
        }
        "pdf" => pdf_extract::extract_text(folder.path(file)).unwrap(),
        other => panic!("no reader for {other}"),
    };
    words.split_whitespace().join(" ")
}

#[test]
fn every_export_of_every_command_reads_back_with_its_figures() {
    let folder = Folder::with_samples();
    let board = "--board board-format-1.json";
    // Each command, a run of cells from its first table, and some figures that its picture shows.
    let commands = [
        (format!("plan Åsgard Crieff {board} --table ledger"), "medium city 3", "Åsgard to Crieff: $9M"),
        (format!("matrix {board}"), "11 9 0", "Crieff 10.0 11 9 0"),
        (format!("audit {board} --table payoffs"), "Wool to Åsgard Brae 7 14 14 0", "alpine 5"),
        (format!("compare {board} --price clear=2"), "Crieff Åsgard 11 15 4 stays", "clear 2"),
        ("check board-format-1.json --price lake=7".into(), "allows 3 players but has 2 ways", "lake +7"),
        ("advise --game game-format-1.json".into(), "Öl to Crieff Åsgard 9 6 3 1 6 2", "mountain 1"),
    ];
    for (command, in_table, in_picture) in commands {
        let export = |extension: &str| {
            let run = folder.run(&format!("{command} --output out.{extension}"));
            assert_eq!((run.status, run.err.as_str()), (0, ""), "{command} as {extension}");
            format!("out.{extension}")
        };
        for extension in ["txt", "json", "csv", "md", "xlsx", "pdf", "svg"] {
            let words = words_in(&folder, &export(extension));
            let figures = if extension == "svg" { in_picture } else { in_table };
            // A PDF places each letter by itself, and so has no spaces to compare.
            assert!(
                words.replace(' ', "").replace('ﬀ', "ff").contains(&figures.replace(' ', "")),
                "{command} as {extension}: {words}"
            );
        }
        let (png, svg) = (image::open(folder.path(&export("png"))).unwrap().into_rgba8(), folder.read("out.svg"));
        let figure = in_picture.split(' ').next_back().unwrap();
        let wrong = svg.replace(&format!("{figure}</text>"), "8</text>");
        assert_eq!(pixels_apart(&svg, &png), 0, "{command} as png");
        assert!(pixels_apart(&wrong, &png) > 0, "{command} as png");
    }
}

/// How many pixels of a PNG are plainly not what another renderer makes of the SVG.
fn pixels_apart(svg: &str, png: &image::RgbaImage) -> usize {
    let resolvers = usvg::Resolvers { font: &OnlyFont, ..usvg::Resolvers::default() };
    let tree = usvg::Tree::from_str(svg, &usvg::Options::default(), &resolvers).unwrap();
    let mut rendered = tiny_skia::Pixmap::new(png.width(), png.height()).unwrap();
    resvg::render(&tree, tiny_skia::Transform::from_scale(1.5, 1.5), &mut rendered.as_mut());
    let is_apart = |(theirs, ours): &(&[u8], &[u8])| theirs.iter().zip(*ours).any(|(a, b)| a.abs_diff(*b) > 128);
    rendered.data().chunks(4).zip(png.chunks(4)).filter(is_apart).count()
}

struct OnlyFont;

impl FontResolver for OnlyFont {
    fn select_font(&self, _: &Font) -> Option<FontKey> {
        Some(FontKey(0))
    }

    fn select_fallback(&self, _: char, _: &Font, _: &[FontKey]) -> Option<FontKey> {
        None
    }

    fn load(&self, _: FontKey) -> Option<FontData> {
        Some(FontData::new(epaint_default_fonts::UBUNTU_LIGHT, 0))
    }
}

#[test]
fn a_failed_export_leaves_the_file_and_none_overwrites_its_sources() {
    let folder = Folder::with_samples();
    let before = ["board-format-1.json", "game-format-1.json"].map(|name| folder.read(name));
    for target in ["./board-format-1.json", "game-format-1.json"] {
        folder.run(&format!("plan Brae --game game-format-1.json --output {target}")).refuses("choose another file");
    }
    assert_eq!(["board-format-1.json", "game-format-1.json"].map(|name| folder.read(name)), before);
    folder.write("old.csv", "mine");
    assert_eq!(folder.run("plan Denver Miami --budget 1 --output old.csv").status, 1);
    folder.run("plan Denver Miami --table nonesuch --output old.csv").refuses("no table");
    folder.run("plan Denver Miami --output missing/old.csv").refuses("cannot write");
    folder.run("plan Denver Miami --output old.doc").refuses("cannot tell a format");
    assert_eq!(folder.read("old.csv"), "mine");
}

#[test]
fn control_and_direction_characters_in_names_reach_no_terminal_or_export() {
    const HIDDEN: [char; 5] = ['\u{1b}', '\u{7}', '\u{9b}', '\u{202e}', '\u{2066}'];
    let folder = Folder::with_samples();
    let hidden = HIDDEN.map(|letter| format!("\\u{:04x}", letter as u32)).concat();
    for file in ["board-format-1.json", "game-format-1.json"] {
        let names = ["Crieff", "Firth", "Tay", "Wool", "Blue", "Red"];
        folder.write(
            file,
            names.iter().fold(folder.read(file), |text, name| text.replace(name, &format!("{name}{hidden}"))),
        );
    }
    let commands = [
        "plan Crieff 6,3 Brae --alternatives --game game-format-1.json",
        "advise --game game-format-1.json",
        "matrix --board board-format-1.json",
    ];
    for (command, extension) in commands.into_iter().cartesian_product(["txt", "json", "csv", "md", "xlsx", "svg"]) {
        let file = format!("out.{extension}");
        assert_eq!(folder.run(&format!("{command} --output {file}")).status, 0, "{command}");
        let words = words_in(&folder, &file);
        assert!(
            words.contains("Crieff") && !words.contains(HIDDEN) && !words.contains("_x00"),
            "{command} as {extension}: {words:?}"
        );
    }
    folder.write("typo.json", format!("{{ \"format\": 1, \"{hidden}\": 1 }}"));
    let refusal = folder.run("matrix --board typo.json");
    assert!(refusal.err.contains("unknown field") && !refusal.err.contains(HIDDEN));
}

#[test]
fn trips_and_corridors_have_x_and_y_and_no_empty_columns() {
    let folder = Folder::new();
    let head = |line: &str| {
        folder.run(&format!("{line} --format csv")).out.replace(['"', '\u{feff}'], "").lines().take(2).join(" / ")
    };
    assert_eq!(
        head("plan 6,6 8,6 12,6 --board tutorial --table trips"),
        "From x,From y,To x,To y,Mileposts,Ferries,Turns / 6,6,8,6,1,0,1"
    );
    assert_eq!(
        head("plan Ashby 8,6 12,6 --board tutorial --table trips"),
        "From,From x,From y,To x,To y,Mileposts,Ferries,Turns / Ashby,4,6,8,6,2,0,1"
    );
    assert!(
        head("audit --board europe --table corridors").starts_with("Near,From x,From y,To x,To y,Routes,Per cent / ")
    );
}
