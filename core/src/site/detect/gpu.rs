//! The GPUs.

use litemap::LiteMap;
use model::gpu::GpuFamily;

use super::{detection::Detection, output::Output};
use crate::site::{Gpu, Key, gpu::FAMILIES, word::Word};

const NVIDIA: &str = "10de";
/// The PCI class of cards without a socket for a screen.
const HEADLESS_CLASS: &str = "0302";

fn family(vendor: &str, device: &str) -> Option<&'static GpuFamily> {
    let lists = |family: &GpuFamily| family.devices.split(' ').any(|id| id.eq_ignore_ascii_case(device));
    FAMILIES.iter().find(|family| family.vendor.eq_ignore_ascii_case(vendor) && lists(family))
}

/// Whether the GPUs are of a kind whose NVLink switches are managed through a ConnectX.
pub(super) fn has_bridged_board(output: &Output<'_>) -> bool {
    output.facts("pci").any(|[vendor, device, _]| family(vendor, device).is_some_and(|family| family.bridged))
}

pub(super) fn gpu(output: &Output<'_>, found: &mut Detection) {
    let (mut toolkits, mut architectures) = (LiteMap::new_vec(), LiteMap::new_vec());
    let (mut has_unknown, mut has_display) = (false, false);
    for [vendor, device, class] in output.facts("pci") {
        let id = format!("PCI device {vendor}:{device}");
        if let Some(family) = family(vendor, device) {
            toolkits.entry(family.toolkit.as_str()).or_insert(id.clone());
            if let Some(arch) = &family.arch {
                architectures.insert(arch.as_str(), id);
            }
        } else if vendor == NVIDIA && class.starts_with(HEADLESS_CLASS) {
            has_unknown = true;
            found.note(&format!("The model of NVIDIA's {id} is not known: give the gpu-arch."));
            toolkits.entry(Gpu::Cuda.id()).or_insert(id);
        } else if vendor == NVIDIA && class.starts_with("03") {
            has_display = true;
            found.note(&format!("Taken for a display card: {id}. If jobs compute on it, the gpu is cuda."));
        }
    }
    if let Some(file) = output.file("/nvidia/version").filter(|_| toolkits.is_empty() && !has_display) {
        toolkits.insert(Gpu::Cuda.id(), format!("{file} exists"));
    }
    if toolkits.len() > 1 {
        return found.note("There are GPUs of several makers, and a build supports one: choose the gpu.");
    }
    toolkits.into_iter().for_each(|(toolkit, seen)| found.answer(Key::Gpu, toolkit, seen));
    // A build for some of the GPUs would fail on the others.
    if !architectures.is_empty() && !has_unknown {
        let mut architectures = architectures.into_tuple_vec();
        tiny_sort::stable::sort_by_key(&mut architectures, |(arch, _)| arch.len());
        let (architectures, seen): (Vec<_>, Vec<_>) = architectures.into_iter().unzip();
        found.answer(Key::GpuArch, &architectures.join(","), seen.join(", "));
    }
}
