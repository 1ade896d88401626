//! Writes a run's table and chart into `docs/performance.md`.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::record::{Record, count_goals};
use crate::{Result, chart, table};

const BEGIN: &str = "<!-- The benchmark writes from here. -->\n";
const END: &str = "<!-- The benchmark writes to here. -->";
const PEERS: [&str; 5] = ["parry2d", "rapier2d", "broccoli", "static_aabb2d_index", "boxdd-sys"];

pub fn write(records: &[Record]) -> Result {
    let docs = Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs");
    let path = docs.join("performance.md");
    let page = fs::read_to_string(&path).map_err(|error| format!("{}: {error}", path.display()))?;
    let (before, after) = (page.split_once(BEGIN))
        .and_then(|(before, rest)| Some((before, rest.split_once(END)?.1)))
        .ok_or_else(|| format!("{} must hold {BEGIN:?} and then {END:?}", path.display()))?;
    let losing: Vec<_> = (records.iter())
        .filter(|record| record.loses_to_a_peer())
        .map(|record| format!("`{}`", record.name))
        .collect();
    let losing = if losing.is_empty() { "none".into() } else { losing.join(", ") };
    let results = format!(
        "\n![Ratios to the fastest peer](performance.svg)\n\n\
         - Hardware: {}.\n- Versions: {}.\n- {}.\n- Rows where a peer is faster: {losing}.\n\n{}\n",
        hardware(),
        versions(),
        count_goals(records).0,
        table::markdown(records),
    );
    fs::write(docs.join("performance.svg"), chart::svg(records))?;
    Ok(fs::write(&path, [before, BEGIN, &results, END, after].concat())?)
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
        ["@dimforge/rapier2d-simd-compat", "check2d", "flatbush"].into_iter().filter_map(|name| {
            let (_, rest) =
                include_str!("../js/package-lock.json").split_once(&format!("\"node_modules/{name}\""))?;
            Some(format!("{name} {}", rest.split('"').nth(3)?))
        });
    let tools = ["rustc", "node"].into_iter().filter_map(|tool| output_of(tool, &["--version"]));
    let tools = tools
        .map(|version| version.strip_prefix('v').map_or(version.clone(), |number| format!("Node {number}")));
    tools.chain(locked).chain(python).chain(javascript).collect::<Vec<_>>().join(", ")
}
