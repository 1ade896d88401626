//! Writes a run's results: the featured rows into `docs/performance.md`, and the rest into `bench/README.md`.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::record::{Record, count_goals};
use crate::{Result, chart, featured, table};

const BEGIN: &str = "<!-- The benchmark writes from here. -->\n";
const END: &str = "<!-- The benchmark writes to here. -->";
const PEERS: [&str; 5] = ["parry2d", "rapier2d", "broccoli", "static_aabb2d_index", "boxdd-sys"];

/// The sides that are other libraries, and not yardsticks.
const LIBRARIES: [&str; 8] =
    ["parry2d", "rapier2d", "Box2D", "broccoli", "static_aabb", "pygame-ce", "pymunk", "scipy"];

pub fn write(records: &[Record]) -> Result {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let loses = |record: &&Record| {
        record.best_peer().is_some_and(|(name, value)| LIBRARIES.contains(&name) && value < record.hitkit)
    };
    let others = records.iter().filter(loses).filter(|record| !featured::has(record));
    let others: Vec<_> = others.map(|record| format!("`{}`", record.name)).collect();
    let others = if others.is_empty() { "none".into() } else { others.join(", ") };
    let rows = featured::among(records);
    let for_users = format!(
        "![How many times as fast hitkit is as the fastest peer, for each row below](performance.svg)\n\n{}\n\
         - Other rows in which a peer is faster: {others}.\n- Hardware: {}.\n- Versions: {}.\n",
        table::for_users(&rows),
        hardware(),
        versions(),
    );
    fs::write(root.join("docs/performance.svg"), chart::svg(&rows))?;
    fill(&root.join("docs/performance.md"), &for_users)?;
    fill(
        &root.join("bench/README.md"),
        &format!("{}.\n\n{}", count_goals(records).0, table::markdown(records)),
    )
}

/// Replaces what lies between a page's two marks.
fn fill(path: &Path, text: &str) -> Result {
    let page = fs::read_to_string(path).map_err(|error| format!("{}: {error}", path.display()))?;
    let (before, after) = (page.split_once(BEGIN))
        .and_then(|(before, rest)| Some((before, rest.split_once(END)?.1)))
        .ok_or_else(|| format!("{} must hold {BEGIN:?} and then {END:?}", path.display()))?;
    Ok(fs::write(path, [before, BEGIN, "\n", text, "\n", END, after].concat())?)
}

fn output_of(program: &str, arguments: &[&str]) -> Option<String> {
    let output = Command::new(program).args(arguments).output().ok().filter(|it| it.status.success())?;
    Some(String::from_utf8_lossy(&output.stdout).trim().into())
}

fn hardware() -> String {
    let on_linux = fs::read_to_string("/proc/cpuinfo").ok().and_then(|info| {
        Some(info.lines().find(|line| line.starts_with("model name"))?.split_once(':')?.1.trim().into())
    });
    let processor = on_linux.or_else(|| output_of("sysctl", &["-n", "machdep.cpu.brand_string"]));
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    format!(
        "{}, {cores} cores, {}",
        processor.as_deref().unwrap_or(std::env::consts::ARCH),
        std::env::consts::OS
    )
}

fn versions() -> String {
    let locked = PEERS.iter().filter_map(|name| {
        let (_, rest) = include_str!("../Cargo.lock").split_once(&format!("name = \"{name}\""))?;
        Some(format!("{name} {}", rest.split('"').nth(1)?))
    });
    let python =
        include_str!("../python/requirements.txt").lines().filter(|line| !line.starts_with("maturin"));
    let python = python.filter(|line| line.contains("==")).map(|line| line.replace("==", " "));
    let javascript =
        ["@dimforge/rapier2d-simd-compat", "check2d", "flatbush", "rbush"].into_iter().filter_map(|name| {
            let (_, rest) =
                include_str!("../js/package-lock.json").split_once(&format!("\"node_modules/{name}\""))?;
            Some(format!("{name} {}", rest.split('"').nth(3)?))
        });
    let tools = ["rustc", "node"].into_iter().filter_map(|tool| output_of(tool, &["--version"]));
    let tools = tools
        .map(|version| version.strip_prefix('v').map_or(version.clone(), |number| format!("Node {number}")));
    tools.chain(locked).chain(python).chain(javascript).collect::<Vec<_>>().join(", ")
}
