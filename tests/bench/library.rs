//! The library's own jobs, and how they grow with the board.

use std::path::Path;
use std::time::Instant;

use fastrand::Rng;
use milepost::advice::Effort;
use milepost::board::{Board, Source};
use milepost::control::{Control, DEFAULT_TIME_LIMIT};
use milepost::plan::{self, Position, Question, Stop};
use milepost::playtest::{Match, Trial, play_game, playtest};
use milepost::{advice, audit, files};
use rayon::prelude::*;

use crate::{boards, quantile, time};

pub const MEMORY_PROBE: &str = "memory-probe";

pub fn networks() {
    println!("random cities of both large boards, 10 sets each, milliseconds");
    let positions = ["north-america", "europe"].map(boards::open);
    for stops in [4, 8, 12, 16, 20, 30, 45] {
        let (mut times, mut unproven) = (Vec::new(), 0);
        for (seed, position) in (0..20).zip(positions.iter().cycle()) {
            let (question, began) =
                (boards::cities(position.board(), &mut Rng::with_seed(seed), stops), Instant::now());
            unproven += usize::from(
                !plan::plan(position, &question, &Control::default().within(DEFAULT_TIME_LIMIT)).unwrap().proven,
            );
            times.push(began.elapsed().as_secs_f64() * 1e3);
        }
        println!(
            "{stops:2} stops: median {:.1}, slowest {:.1}, unproven {unproven}",
            quantile(times.clone(), 0.5),
            quantile(times, 1.0)
        );
    }
}

pub fn games() {
    const GAMES: u64 = 40;
    const FIRST_SEED: u64 = 9001;
    for name in ["north-america", "europe"] {
        let board = boards::open(name).board().clone();
        for effort in [Effort::Quick, Effort::Normal] {
            let play = |seed| {
                play_game(&board, Match { players: 1, effort, most_rounds: 150 }, seed, &Control::default()).unwrap()
            };
            let games: Vec<_> = (FIRST_SEED..FIRST_SEED + GAMES).into_par_iter().map(play).collect();
            let rounds = || games.iter().map(|game| game.rounds);
            let (mean, worst) = (f64::from(rounds().sum::<u32>()) / GAMES as f64, rounds().max().unwrap());
            let won = games.iter().filter(|game| game.winner.is_some()).count();
            println!("{name}, alone, {effort}: {mean:.1} turns to win, worst {worst}; {won} of {GAMES} won");
        }
    }
}

pub fn playtests() {
    for name in ["north-america", "europe"] {
        let (board, began) = (boards::open(name).board().clone(), std::time::Instant::now());
        let trial = Trial { seed: 9001, ..Trial::default() };
        let results = playtest(&board, None, trial, &Control::default(), |_| {}).unwrap().results;
        let (seconds, rounds) = (began.elapsed().as_secs_f64(), results.rounds().value);
        println!("{name}: {} games of {} in {seconds:.1} s, {rounds:.1} rounds each", trial.games, trial.players);
    }
}

pub fn advice_and_audit() {
    for name in ["north-america", "europe"] {
        for (stage, rounds) in [("opening", 0), ("mid-game", 4)] {
            let hand = |seed| {
                let (_, position) = boards::mid_game(Path::new(name), seed, rounds);
                time(|| advice::advise(&position, Effort::Normal, &Control::default()).unwrap())
            };
            let times: Vec<_> = (0..8).map(hand).collect();
            println!(
                "{name}, {stage}, 8 hands: median {:.0} ms, slowest {:.0} ms",
                quantile(times.clone(), 0.5),
                quantile(times, 1.0)
            );
        }
        let position = boards::open(name);
        println!("{name}, whole audit: {:.0} ms", time(|| audit::audit(&position, &Control::default()).unwrap()));
    }
}

fn corner_to_corner(board: Board) -> plan::Plan {
    let ends = [board.posts().next(), board.posts().last()].map(|post| Stop::Post(board.point(post.unwrap())));
    plan::plan(&Position::open(board.into()), &Question::joining(ends), &Control::default()).unwrap()
}

/// Run in a process of its own, so that the peak is that of this board alone.
pub fn probe_memory(file: &str) {
    let source = Source::File(file.into());
    audit::check(&source.draft().unwrap());
    source.draft().unwrap().to_text(None);
    corner_to_corner(source.board().unwrap());
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    print!(
        "{}",
        status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next()).unwrap_or("unknown")
    );
}

pub fn scaling() {
    let folder = tempfile::tempdir().unwrap();
    println!("mileposts    load   check    save    plan (ms; corner to corner)   peak bytes a milepost");
    for (_, path) in boards::large(folder.path()) {
        let source = Source::File(path.clone());
        let board = source.board().unwrap();
        let (load, check) = (time(|| source.board()), time(|| audit::check(board.draft())));
        let save = time(|| files::write(&path, board.draft().to_text(None).as_bytes()).unwrap());
        let plan = time(|| corner_to_corner(board.clone()));
        let probe =
            std::process::Command::new(std::env::current_exe().unwrap()).arg(MEMORY_PROBE).arg(&path).output().unwrap();
        let peak = String::from_utf8_lossy(&probe.stdout)
            .parse()
            .map_or("unknown".into(), |peak: usize| (peak * 1024 / board.post_count()).to_string());
        println!("{:9} {load:7.1} {check:7.1} {save:7.1} {plan:7.1} {peak:>45}", board.post_count());
    }
}
