//! `cargo bench` runs every section; `cargo bench -- routes frames` runs those named.

mod boards;
mod commands;
mod frames;
mod library;
mod peers;

use std::time::Instant;

/// The median time of `work`, in milliseconds. Slow work is run fewer times.
fn time<T>(mut work: impl FnMut() -> T) -> f64 {
    let (mut times, began) = (Vec::new(), Instant::now());
    while times.len() < 41 && began.elapsed().as_secs_f64() < if times.len() < 3 { 3.0 } else { 0.6 } {
        let start = Instant::now();
        std::hint::black_box(work());
        times.push(start.elapsed().as_secs_f64() * 1e3);
    }
    quantile(times, 0.5)
}

fn quantile(mut values: Vec<f64>, share: f64) -> f64 {
    values.sort_by(f64::total_cmp);
    values[((values.len() - 1) as f64 * share).round() as usize]
}

fn main() {
    let named: Vec<_> = std::env::args().skip(1).filter(|argument| !argument.starts_with("--")).collect();
    if let [section, file] = &named[..]
        && section == library::MEMORY_PROBE
    {
        return library::probe_memory(file);
    }
    let sections: [(&str, fn()); 9] = [
        ("routes", peers::routes),
        ("matrix", peers::matrix),
        ("networks", library::networks),
        ("advice", library::advice_and_audit),
        ("games", library::games),
        ("playtests", library::playtests),
        ("scaling", library::scaling),
        ("commands", commands::run),
        ("frames", frames::run),
    ];
    for (name, run) in
        sections.into_iter().filter(|(name, _)| named.is_empty() || named.iter().any(|named| named == name))
    {
        println!("\n## {name}");
        run();
    }
}
