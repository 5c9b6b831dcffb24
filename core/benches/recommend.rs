//! Prints the median seconds of one `recommend`, from text to plan, for `cargo xtask bench`.

use std::{hint::black_box, time::Instant};

use mpiconf::{Error, Request, recommend};

const CALLS: u32 = 200;

fn main() -> Result<(), Error> {
    let pairs = [("packages", "openmpi@5.0.7"), ("fabric", "infiniband"), ("scheduler", "slurm")];
    let mut times = Vec::new();
    for _ in 0..21 {
        let start = Instant::now();
        for _ in 0..CALLS {
            black_box(recommend(&Request::from_pairs(black_box(pairs))?)?);
        }
        times.push(start.elapsed() / CALLS);
    }
    times.sort();
    println!("{}", times[times.len() / 2].as_secs_f64());
    Ok(())
}
