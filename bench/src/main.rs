//! The command line: times hitkit beside its peers, one table row for each workload that is asked for.

// Scenes keep `f32` copies and checks that only the peers use.
#![cfg_attr(not(feature = "peers"), allow(dead_code))]

mod bench;
mod chart;
mod check;
mod featured;
mod guest;
mod heap;
mod page;
#[cfg(feature = "peers")]
mod peers;
mod race;
mod record;
mod scenes;
mod table;
mod workloads;

use std::process::ExitCode;

use bench::{Bench, Options};

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

const USAGE: &str = "\
usage: hitkit-bench [OPTIONS] [NAME...]

A NAME picks the rows that have it between slashes: swarm, swarm/10k, 10k. With none, all rows run.

  --check      fail if a row falls short of its goal
  --write      put the results into docs/performance.md and bench/README.md
  --with CMD   add the rows of another program (see bench/src/guest.rs); may be repeated
  --alone      run hitkit's side only, for a profiler
  --rounds N   take the median of N rounds, instead of each row's own number
  --list       print the rows' names and time nothing

Build with CFLAGS=\"-DNDEBUG -O3\" to include Box2D. `sprites` reads $HITKIT_CORPUS/sprites.";

fn main() -> ExitCode {
    match run() {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

/// Gives `false` if goals were to be checked and one was not met.
fn run() -> Result<bool> {
    let Some(options) = parse_arguments()? else {
        println!("{USAGE}");
        return Ok(true);
    };
    // A dry pass first, so that a mistyped name is refused before minutes are spent on the others.
    let mut listing = Bench::listing();
    workloads::run(&mut listing);
    listing.host(&options.guests)?;
    let names = listing.names_picked_by(&options.filters)?;
    if options.list {
        println!("{}", names.join("\n"));
        return Ok(true);
    }

    if cfg!(debug_assertions) {
        eprintln!("This is a debug build, so its times mean nothing: pass --release.");
    }
    #[cfg(feature = "peers")]
    if !options.alone && !peers::Box2d::is_optimised() {
        eprintln!("Box2D is left out, since its asserts are on: build with CFLAGS=\"-DNDEBUG -O3\".");
    }
    rayon::ThreadPoolBuilder::new().num_threads(1).build_global()?;
    println!("{}", table::header());
    let mut bench = Bench::timing(options.clone());
    workloads::run(&mut bench);
    bench.host(&options.guests)?;
    let records = bench.finish()?;
    if options.write {
        page::write(&records)?;
    }
    let (count, all_met) = record::count_goals(&records);
    println!("\n{}\n\n{count}", table::LEGEND);
    Ok(all_met || !options.check)
}

/// Gives `None` when the user asks for help.
fn parse_arguments() -> Result<Option<Options>> {
    use lexopt::prelude::*;

    let mut options = Options::default();
    let mut parser = lexopt::Parser::from_env();
    while let Some(argument) = parser.next()? {
        match argument {
            Long("alone") => options.alone = true,
            Long("check") => options.check = true,
            Long("write") => options.write = true,
            Long("with") => options.guests.push(guest::Guest(parser.value()?.string()?)),
            Long("list") => options.list = true,
            Long("rounds") => {
                options.rounds = Some(parser.value()?.parse().map_err(|error| format!("--rounds: {error}"))?);
            }
            Long("help") | Short('h') => return Ok(None),
            Value(name) => options.filters.push(name.string()?),
            _ => return Err(format!("{}\n\n{USAGE}", argument.unexpected()).into()),
        }
    }
    if options.write && (options.alone || !options.filters.is_empty()) {
        return Err("--write needs the whole table: leave out --alone and the names".into());
    }
    Ok(Some(options))
}
