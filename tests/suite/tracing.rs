//! Tracing pictures of the bundled boards, warped, blurred and unevenly lit.

use std::collections::HashMap;

use emath::{Pos2, Rect, Vec2, pos2, vec2};
use image::{Rgb, RgbImage, imageops};
use itertools::Itertools;
use milepost::board::{Draft, Source};
use milepost::control::Control;
use milepost::drawing::{Atlas, Overlay, View};
use milepost::export::{self, Format};
use milepost::grid::Point;
use milepost::report::Report;
use milepost::trace::{self, Clicks, Picture, TraceError};

use crate::reading::{fuzz_rounds, mangled};
use crate::support::{Folder, data};

/// A photograph of a board, and what a user would click on it.
pub struct Photo {
    pub draft: Draft,
    pub pixels: RgbImage,
    pub clicks: Clicks,
}

/// Where a pixel of the photograph is on the flat print: turned, tilted, and slipped along a fold.
fn flattened(at: Pos2, size: Vec2) -> Pos2 {
    let from_centre = emath::Rot2::from_angle(0.05) * (at - (size / 2.0).to_pos2());
    let slip = if at.x > 0.6 * size.x { vec2(2.5, -1.5) } else { Vec2::ZERO };
    (size / 2.0).to_pos2()
        + 1.12 * from_centre / (1.0 + 0.10 * from_centre.y / size.y - 0.05 * from_centre.x / size.x)
        + slip
}

pub fn photograph(name: &'static str, is_grey: bool) -> Photo {
    // On a printed board, names stand between the mileposts and do not cover them.
    let mut draft = Draft { cities: Vec::new(), links: Vec::new(), ..Source::Bundled(name).draft().unwrap() };
    // All that has no mileposts is sea.
    draft.map = draft.map.iter().map(|row| row.replace('x', " ")).collect();
    draft.legend.shift_remove(&'x');
    let report = Report { overlay: Overlay { hides_legend: true, ..Overlay::default() }, ..Report::default() };
    let flat = image::load_from_memory(
        &export::render(&report, &draft, Format::Png, export::Paper::A4, &Control::default()).unwrap().to_bytes(),
    )
    .unwrap()
    .into_rgb8();
    let size = vec2(flat.width() as f32, flat.height() as f32);
    let pixels = RgbImage::from_fn(flat.width(), flat.height(), |x, y| {
        let (on_print, light) = (
            flattened(pos2(x as f32, y as f32), size),
            1.0 - 0.3 * x as f32 / size.x - 0.2 * (y as f32 / size.y).powi(2),
        );
        let [red, green, blue] = imageops::interpolate_bilinear(&flat, on_print.x, on_print.y)
            .map_or([70; 3], |pixel| pixel.0)
            .map(f32::from);
        Rgb(if is_grey { [0.3 * red + 0.6 * green + 0.1 * blue; 3] } else { [red, green, blue] }
            .map(|channel| (channel * light) as u8))
    });
    // The map lies under the title, and is drawn at one and a half times its size.
    let view = View::fitting(Rect::from_min_max(pos2(0.0, 44.0), (size / 1.5).to_pos2()), Atlas::new(&draft).bounds());
    let click = |at: Point| {
        let target = view.to_screen(draft.grid.position(at)) * 1.5;
        let pixel = (0..40).fold(target, |pixel, _| pixel + 0.7 * (target - flattened(pixel, size)));
        <[f32; 2]>::from(pixel + vec2((at.x % 5 - 2) as f32, (at.y % 5 - 2) as f32))
    };
    let sides = draft.grid.side_offsets();
    let amid = |symbol: char, is_alike: bool| {
        let places = (0..draft.size().1).cartesian_product(0..draft.size().0).map(|(y, x)| Point::new(x, y));
        let places = places.filter(|&at| draft.grid.on_lattice(at, draft.is_odd()) && draft.symbol(at) == symbol);
        places
            .filter(|at| !is_alike || sides.iter().all(|&side| draft.symbol(at.shifted(side)) == symbol))
            .collect_vec()
    };
    let few = |places: Vec<Point>| (1..5).map(|fifth| click(places[places.len() * fifth / 5])).collect_vec();
    let open = amid('.', true)[amid('.', true).len() / 2];
    let clicks = Clicks {
        neighbours: [open, open.shifted(sides[0]), open.shifted(sides[1])].map(click).into(),
        examples: draft
            .legend
            .iter()
            .map(|(&symbol, name)| (name.clone().unwrap(), few(amid(symbol, symbol == '.'))))
            .collect(),
        sea: few(amid(' ', true)),
        ..Clicks::new(draft.grid)
    };
    Photo { pixels: imageops::fast_blur(&pixels, 1.0), clicks, draft }
}

/// The share of the mileposts that are read right, and how many are read that are not there.
pub fn score(truth: &Draft, traced: &Draft) -> (f64, usize) {
    let read: HashMap<_, _> = traced.symbols().collect();
    let right = |shift| truth.symbols().filter(|(at, symbol)| read.get(&at.shifted(shift)) == Some(symbol)).count();
    let shift = (-2..10).cartesian_product(-2..10).max_by_key(|&shift| right(shift)).unwrap();
    let false_ones = read.keys().filter(|at| truth.symbol(at.shifted((-shift.0, -shift.1))) == ' ').count();
    (right(shift) as f64 / truth.symbols().count() as f64, false_ones)
}

#[test]
fn both_hex_grids_are_read_in_colour_and_in_grey() {
    for (name, is_grey) in [("europe", false), ("europe", true), ("north-america", false), ("north-america", true)] {
        let Photo { draft, pixels, clicks } = photograph(name, is_grey);
        assert_eq!(clicks.likely_grid(), draft.grid);
        let traced = trace::trace(&Picture { path: "photo.png".into(), pixels }, &clicks, &Control::default()).unwrap();
        let (right, false_ones) = score(&draft, &traced.draft);
        assert!(right >= 0.985 && false_ones <= 30, "{name}, grey {is_grey}: {right} right, {false_ones} false");
    }
}

#[test]
fn the_command_turns_a_picture_as_its_exif_says_and_keeps_it_as_the_photo() {
    let (Photo { draft, pixels, clicks }, folder) = (photograph("tutorial", false), Folder::new());
    let mut jpeg = Vec::new();
    let mut encoder = image::codecs::jpeg::JpegEncoder::new_with_quality(&mut jpeg, 85);
    // One entry: orientation 6, to be turned a quarter clockwise.
    let exif = b"MM\0\x2a\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    image::ImageEncoder::set_exif_metadata(&mut encoder, exif.into()).unwrap();
    encoder.encode_image(&imageops::rotate270(&pixels)).unwrap();
    folder.write("mine.jpg", jpeg);
    folder.write("mine.clicks.json", serde_json::to_string(&clicks).unwrap());
    assert_eq!(folder.run("trace mine.jpg --output mine.json").err, "");
    let traced = Draft::parse(&folder.read("mine.json")).unwrap();
    let (right, false_ones) = score(&draft, &traced);
    assert!(right >= 0.98 && false_ones <= 5, "{right} right, {false_ones} false");
    assert_eq!(traced.photo.unwrap().file, "mine.jpg");
    folder.run("draw --board mine.json --format png --output mine.jpg").refuses("choose another file");
}

#[test]
fn clicks_that_show_no_grid_are_refused() {
    let picture = Picture { path: "blank.png".into(), pixels: RgbImage::from_pixel(300, 300, Rgb([240; 3])) };
    let refusal = |neighbours: [[f32; 2]; 3]| {
        let examples = [("clear".into(), vec![[50.0, 50.0]])].into();
        let clicks = Clicks { neighbours: neighbours.into(), examples, ..Clicks::new(milepost::grid::Grid::HexRows) };
        trace::trace(&picture, &clicks, &Control::default()).unwrap_err()
    };
    assert_eq!(refusal([[50.0, 50.0], [80.0, 50.0], [110.0, 50.0]]), TraceError::Neighbours);
    assert_eq!(refusal([[50.0, 50.0]; 3]), TraceError::Neighbours);
    assert_eq!(refusal([[50.0, 50.0], [80.0, 50.0], [65.0, 76.0]]), TraceError::NoLattice);
    assert_eq!(refusal([[50.0, 50.0], [80.0, 50.0], [65.0, 760.0]]), TraceError::Outside(pos2(65.0, 760.0)));
}

#[test]
fn a_picture_that_is_cut_off_or_is_heic_is_refused_with_its_cause() {
    let (Photo { pixels, clicks, .. }, folder) = (photograph("tutorial", false), Folder::new());
    folder.write("mine.clicks.json", serde_json::to_string(&clicks).unwrap());
    for file in ["mine.jpg", "mine.png"] {
        pixels.save(folder.path(file)).unwrap();
        let whole = std::fs::read(folder.path(file)).unwrap();
        folder.write(file, &whole[..whole.len() * 2 / 3]);
        folder.run(&format!("trace {file}")).refuses("cut off before its end");
    }
    folder.write("mine.heic", b"\0\0\0\x18ftypheic\0\0\0\0mif1heic");
    folder.run("trace mine.heic").refuses("HEIC");
}

#[test]
fn a_transparent_png_and_a_grey_jpeg_trace_as_they_would_print() {
    let (Photo { pixels, clicks, draft }, folder) = (photograph("tutorial", true), Folder::new());
    // Black ink of every strength, on nothing.
    let ink = image::RgbaImage::from_fn(pixels.width(), pixels.height(), |x, y| {
        image::Rgba([0, 0, 0, 255 - pixels[(x, y)][0]])
    });
    ink.save(folder.path("ink.png")).unwrap();
    assert_eq!(Picture::open(&folder.path("ink.png")).unwrap().pixels, pixels);
    imageops::grayscale(&pixels).save(folder.path("grey.jpg")).unwrap();
    for file in ["ink.png", "grey.jpg"] {
        let traced = trace::trace(&Picture::open(&folder.path(file)).unwrap(), &clicks, &Control::default()).unwrap();
        assert!(score(&draft, &traced.draft).0 > 0.97, "{file}");
    }
}

#[test]
fn any_mangled_clicks_give_a_board_that_can_be_saved_or_an_error() {
    let (picture, folder) = (Picture::open(&data("traced-format-1.png")).unwrap(), Folder::new());
    let text = r#"{ "grid": "hex-rows", "neighbours": [[100, 92], [130, 92], [115, 118]], "sea": [[20, 320]],
        "examples": { "clear": [[100, 92], [160, 196]], "mountain": [[250, 92], [265, 118]] },
        "cities": { "small": [[130, 144]] }, "rivers": [[200, 200]], "prices": { "mountain": 3 } }"#;
    let mut traced_boards = 0;
    for seed in fuzz_rounds(150) {
        let file = folder.write("clicks.json", mangled(text, &mut fastrand::Rng::with_seed(seed)));
        let names_the_file = |cause: milepost::files::FileError| assert!(cause.to_string().contains("clicks.json: "));
        let Ok(clicks) = Clicks::open(&file).map_err(names_the_file) else { continue };
        if let Ok(traced) = trace::trace(&picture, &clicks, &Control::default()) {
            assert_eq!(Draft::parse(&traced.draft.to_text(None)).unwrap().map, traced.draft.map, "seed {seed}");
            traced_boards += 1;
        }
    }
    assert!(traced_boards > 15, "{traced_boards}");
}
