//! Requests as people type them.

use mpiconf::{Key, Request};

use crate::request;

fn refusal(key: &str, value: &str) -> String {
    Request::from_pairs([(key, value)]).unwrap_err().to_string()
}

#[test]
fn usual_spellings_are_the_same_request() {
    let typed = Request::from_pairs([
        ("Packages", " Open MPI 4.1.8, MVAPICH2@2.3.7-1 "),
        ("fabric", "ConnectX-6 Dx"),
        ("platform", "Shasta"),
        ("scheduler", "PBS Pro=/opt/pbs/"),
        ("gpu_arch", "SM80"),
        ("with", "UCX/1.18.1 = /opt/a,b"),
        ("gpu", ""),
    ]);
    let clean = "openmpi@4.1.8 mvapich@2.3.7-1 fabric=connectx-6-dx platform=cray-ex scheduler=pbs-pro=/opt/pbs \
                 gpu-arch=sm_80 with=ucx@1.18.1=/opt/a,b";
    assert_eq!(typed, Ok(request(clean)));
}

#[test]
fn a_bad_value_is_named_with_the_nearest_good_one() {
    for (key, value, parts) in [
        ("fabric", "conectx-6", ["'conectx-6'", "nearest is 'connectx-6'"]),
        ("packages", "opnmpi@5", ["'opnmpi'", "nearest is 'openmpi'"]),
        ("fabrik", "efa", ["'fabrik'", "nearest is 'fabric'"]),
        ("with", "ucx@new", ["'new'", "not a version"]),
        ("prefix", "build/here", ["'build/here'", "absolute"]),
        ("gpu-arch", "hopper", ["'hopper'", "sm_80"]),
    ] {
        let message = refusal(key, value);
        assert!(parts.iter().all(|part| message.contains(part)), "{message}");
    }
    assert!(refusal("prefix", &"/x".repeat(3000)).contains("4096"));
}

#[test]
fn a_bad_value_changes_nothing() {
    let mut request = request("fabric=efa");
    assert!(request.set(Key::Fabric, "roce,nonsense").is_err());
    assert_eq!(request.pairs(), [(Key::Fabric, "efa".to_owned())]);
}

#[test]
fn an_upper_request_replaces_lists_and_merges_libraries_by_name() {
    let base = request("fabric=efa gpu=cuda with=ucx@1.12 with=pmix@3=/a with=pmix@4=/b with=hwloc");
    let merged = request("fabric=roce with=pmix@5=/c with=ucx=none").over(base);
    assert_eq!(merged, request("fabric=roce gpu=cuda with=hwloc with=pmix@5=/c with=ucx=none"));
}

#[test]
fn a_request_that_contradicts_itself_is_a_wrong_call() {
    for (words, part) in
        [("gpu=cuda", "name a package"), ("mpich gpu=cuda gpu-arch=gfx90a", "rocm"), ("slurm@23.02 slurm", "one Slurm")]
    {
        assert!(mpiconf::recommend(&request(words)).unwrap_err().to_string().contains(part), "{words}");
    }
}
