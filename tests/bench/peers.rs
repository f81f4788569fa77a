//! Milepost beside other crates, on the same graph in the same run.

use itertools::Itertools;
use milepost::audit::Matrix;
use milepost::control::Control;
use milepost::plan::{Position, Router, Way};
use petgraph::graph::{DiGraph, NodeIndex};

use crate::{boards, time};

/// Cost, then steps, as one number: the same tie-break as ours.
const STEP_BITS: u32 = 10;

/// The steps from each milepost, then for each city a node that leads to its mileposts.
fn adjacency(position: &Position) -> Vec<Vec<(usize, usize)>> {
    let (board, weight) = (position.board(), |way: &Way| (way.to.index(), (way.out as usize) << STEP_BITS | 1));
    let posts = board
        .posts()
        .map(|post| position.graph().ways(post).iter().filter(|way| way.out != Way::CLOSED).map(weight).collect());
    posts
        .chain((0..board.cities().len()).map(|city| board.area(city).iter().map(|post| (post.index(), 0)).collect()))
        .collect()
}

pub fn routes() {
    let position = boards::open("north-america");
    let (board, steps, count) = (position.board(), adjacency(&position), position.board().post_count());
    let pairs = (0..board.cities().len()).permutations(2).map(|pair| (pair[0], pair[1])).collect_vec();
    let city_of = board.posts().map(|post| board.city_index(post)).pad_using(steps.len(), |_| None).collect_vec();
    let arcs = steps
        .iter()
        .enumerate()
        .flat_map(|(from, steps)| steps.iter().map(move |&(to, weight)| (from as u32, to as u32, weight)));
    let (graph, mut router) = (DiGraph::<(), usize>::from_edges(arcs), Router::default());
    let mut sums = Vec::new();
    let mut per_query = |query: &mut dyn FnMut(usize, usize) -> usize| {
        sums.push(pairs.iter().map(|&(from, to)| query(from, to)).sum::<usize>());
        time(|| pairs.iter().map(|&(from, to)| query(from, to)).sum::<usize>()) * 1e3 / pairs.len() as f64
    };
    let weight = |route: Option<milepost::plan::Route>| {
        route.map_or(0, |route| (route.cost.0 as usize) << STEP_BITS | (route.posts.len() - 1))
    };
    let one_way = per_query(&mut |from, to| weight(router.one_way(&position, board.area(from), board.area(to))));
    // A city's free hops make the estimate zero, so the peers run without one too.
    let pathfinding = per_query(&mut |from, to| {
        pathfinding::prelude::dijkstra(
            &(count + from),
            |&node| steps[node].iter().copied(),
            |&node| city_of[node] == Some(to),
        )
        .unwrap()
        .1
    });
    let petgraph = per_query(&mut |from, to| {
        petgraph::algo::astar(
            &graph,
            NodeIndex::new(count + from),
            |node| city_of[node.index()] == Some(to),
            |arc| *arc.weight(),
            |_| 0,
        )
        .unwrap()
        .0
    });
    let full_rules = per_query(&mut |from, to| weight(router.full_rules(&position, board.area(from), board.area(to))));
    assert!(sums[..3].iter().all_equal(), "the crates disagree: {sums:?}");
    let faster = pathfinding.min(petgraph);
    println!("{} ordered pairs, microseconds a query", pairs.len());
    println!("pathfinding {pathfinding:.1}, petgraph {petgraph:.1}");
    println!(
        "one way {one_way:.1} ({:.1}x), full rules {full_rules:.1} ({:.1}x)",
        faster / one_way,
        faster / full_rules
    );
}

pub fn matrix() {
    let mut draft = boards::open("europe").board().draft().clone();
    for (index, (at, _)) in draft.clone().symbols().step_by(700).skip(1).take(60 - draft.cities.len()).enumerate() {
        draft.add_city(at, milepost::board::CitySize::ALL[index % 2]).unwrap();
    }
    let position = Position::open(milepost::board::Board::new(draft).unwrap().into());
    let (board, mut input) = (position.board(), fast_paths::InputGraph::new());
    for (from, steps) in adjacency(&position).into_iter().enumerate().take(board.post_count()) {
        steps.into_iter().for_each(|(to, weight)| _ = input.add_edge(from, to, weight));
    }
    input.freeze();
    let (prepared, cities) = (fast_paths::prepare(&input), 0..board.cities().len());
    let mut calculator = fast_paths::create_calculator(&prepared);
    let ends = |city| board.area(city).iter().map(|post| (post.index(), 0)).collect_vec();
    let mut query = |(from, to)| {
        calculator
            .calc_path_multiple_sources_and_targets(&prepared, ends(from), ends(to))
            .map(|path| path.get_weight() >> STEP_BITS)
    };
    let (pairs, ours) =
        (cities.clone().cartesian_product(cities.clone()), || Matrix::new(&position, &Control::default()).unwrap());
    let matrix = ours();
    assert!(pairs.clone().all(|(from, to)| query((from, to)) == matrix.cost(from, to).map(|cost| cost.0 as usize)));
    let (peer, both_cores) = (time(|| pairs.clone().filter_map(&mut query).sum::<usize>()), time(ours));
    let one_core = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap().install(|| time(ours));
    println!("{} cities, milliseconds: fast_paths {peer:.1} once prepared", cities.len());
    println!("ours {both_cores:.2} ({:.1}x), on one core {one_core:.2} ({:.1}x)", peer / both_cores, peer / one_core);
}
