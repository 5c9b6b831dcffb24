//! The image to start from.

use crate::site::{Gpu, Os, Request};

pub(super) struct Base {
    pub image: String,
    pub os: Os,
    /// The release of its GCC.
    pub gcc: &'static str,
    /// What the user should know of the choice.
    pub remarks: Vec<String>,
}

impl Base {
    /// For the host's system and GPU toolkit, as far as the toolkit's maker has an image for both.
    pub fn of(host: &Request) -> Self {
        let os = host.os.unwrap_or(Os::Debian);
        let toolkit = host.gpu.and_then(Gpu::toolkit);
        let given = toolkit.and_then(|toolkit| host.copies(toolkit).next()?.version.as_ref());
        let given = given.filter(|version| version.given > 1);
        let usual = if host.gpu == Some(Gpu::Cuda) { [12, 8, 0, 0] } else { [6, 4, 4, 0] };
        let [x, y, z, _] = given.map_or(usual, |version| version.numbers);
        // A longer third number is a build's, as nvcc and hipconfig print it.
        let z = if z < 10 { z } else { 0 };
        let first_on_24 = if host.gpu == Some(Gpu::Cuda) { (12, 6) } else { (6, 3) };
        let (ubuntu, gcc) = if (x, y) < first_on_24 { ("22.04", "11") } else { ("24.04", "13") };
        let patch = if z == 0 { String::new() } else { format!(".{z}") };
        let (image, inside, gcc) = match (host.gpu, os) {
            (Some(Gpu::Cuda), Os::Rhel) => (format!("nvidia/cuda:{x}.{y}.{z}-devel-rockylinux9"), Os::Rhel, "11"),
            (Some(Gpu::Cuda), _) => (format!("nvidia/cuda:{x}.{y}.{z}-devel-ubuntu{ubuntu}"), Os::Debian, gcc),
            (Some(Gpu::Rocm), _) => (format!("rocm/dev-ubuntu-{ubuntu}:{x}.{y}{patch}-complete"), Os::Debian, gcc),
            (Some(Gpu::LevelZero), _) | (_, Os::Debian) => ("debian:12".to_owned(), Os::Debian, "12.2.0"),
            (_, Os::Rhel) => ("rockylinux/rockylinux:9".to_owned(), Os::Rhel, "11"),
            (_, Os::Sles) => ("opensuse/leap:15.6".to_owned(), Os::Sles, "7.5.0"),
        };
        let mut remarks = Vec::new();
        if inside != os {
            remarks.push(format!("The base is {image}, since none with the host's system and GPU toolkit is known."));
        }
        if given.is_none() && matches!(host.gpu, Some(Gpu::Cuda | Gpu::Rocm)) {
            remarks
                .push("The host's driver must support the base's toolkit. List the host's release to get that.".into());
        }
        Self { image, os: inside, gcc, remarks }
    }

    /// The commands that install packages, along with the tools that downloads, `configure` and `mpirun` need.
    pub fn install<'a>(&self, packages: impl Iterator<Item = &'a str>) -> Vec<String> {
        let (before, install, tools, after) = match self.os {
            Os::Debian => (
                Some("apt-get update"),
                "DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends",
                "ca-certificates curl bzip2 xz-utils file libc6-dev openssh-client",
                "rm -rf /var/lib/apt/lists/*",
            ),
            Os::Rhel => (
                None,
                "dnf install -y --enablerepo=crb",
                "tar gzip bzip2 xz file diffutils findutils openssh-clients",
                "dnf clean all",
            ),
            Os::Sles => (
                None,
                "zypper --non-interactive install --no-recommends",
                "curl tar gzip bzip2 xz file diffutils findutils gawk openssh-clients",
                "zypper clean --all",
            ),
        };
        let mut names: Vec<_> = packages.chain([tools]).flat_map(str::split_whitespace).collect();
        tiny_sort::stable::sort(&mut names);
        names.dedup();
        let install = format!("{install} {}", names.join(" "));
        before.map(str::to_owned).into_iter().chain([install, after.to_owned()]).collect()
    }
}
