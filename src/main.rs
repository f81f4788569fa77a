use milepost::{board::*, control::*, game::*, plan::*};
fn main() {
    let a: Vec<String> = std::env::args().skip(2).collect();
    let (mut stops, mut set, mut src, mut ow) = (vec![], Setting::default(), Source::default(), false);
    let mut i = 0;
    while i < a.len() {
        match a[i].as_str() {
            "--format" => i += 1,
            "--board" => {
                i += 1;
                src = Source::named(&a[i], "".as_ref())
            }
            "--game" => {
                i += 1;
                let (g, s) = Game::open(a[i].as_ref()).unwrap();
                src = s;
                set.game = Some((g.into(), 0))
            }
            "--price" => {
                i += 1;
                let (n, v) = a[i].split_once('=').unwrap();
                set.prices.insert(n.into(), milepost::money::Money(v.parse().unwrap()));
            }
            "--one-way" => ow = true,
            s => stops.push(s.to_string()),
        };
        i += 1
    }
    let p = Position::new(src.board().unwrap().into(), set).unwrap();
    let mut q = Question::between(&stops, p.board()).unwrap();
    q.one_way = ow;
    match plan(&p, &q, &Control::default().within(DEFAULT_TIME_LIMIT)) {
        Ok(p) => println!("{}", serde_json::to_string(&p).unwrap()),
        Err(PlanError::NoPlan(n)) => {
            println!("{}", serde_json::to_string(&n).unwrap());
            std::process::exit(1)
        }
        Err(e) => panic!("{e}"),
    }
}
