//! Plans Slurm and two MPIs for a ConnectX cluster, then checks an inherited line.

use mpiconf::{Error, Fabric, Request};

fn main() -> Result<(), Error> {
    let mut request = Request::from_pairs([("packages", "slurm@24.11, openmpi@5.0.7, mpich"), ("prefix", "/sw")])?;
    request.fabric.push(Fabric::ConnectX6);
    for step in mpiconf::recommend(&request)?.steps {
        println!("{}: {}", step.title, step.command);
    }

    let report = mpiconf::check("../openmpi-5.0.7/configure --with-pmi=/usr --with-ucx", &Request::default())?;
    for finding in &report.findings {
        println!("{}: {} {}", finding.severity, finding.message, finding.fix);
    }
    Ok(())
}
