//! `cargo xtask serve`: the wizard, on this machine only.

use std::path::Path;

use anyhow::{Result, anyhow};
use tiny_http::{Header, Response, ResponseBox, Server};
use xshell::Shell;

use crate::dist;

pub fn run(sh: &Shell, port: u16) -> Result<()> {
    let server = Server::http(("127.0.0.1", port))
        .map_err(|error| anyhow!("cannot listen on port {port}: {error}; choose another with --port"))?;
    dist::build_site(sh)?;
    println!("The wizard is at http://{}/", server.server_addr());
    for request in server.incoming_requests() {
        let missing = || Response::from_string("Not found").with_status_code(404).boxed();
        let response = file(sh, request.url()).unwrap_or_else(missing);
        // A browser that has gone away is no reason to stop.
        request.respond(response).ok();
    }
    Ok(())
}

/// The site is one flat folder, so only an address's last part counts, and none leads outside.
fn file(sh: &Shell, url: &str) -> Option<ResponseBox> {
    let name = url.split('?').next()?.rsplit('/').next()?;
    let name = if name.is_empty() { "index.html" } else { name };
    let kind = match name.rsplit('.').next()? {
        "css" => "text/css",
        "html" => "text/html",
        "js" => "text/javascript",
        "svg" => "image/svg+xml",
        "wasm" => "application/wasm",
        _ => return None,
    };
    let body = sh.read_binary_file(Path::new(dist::SITE).join(name)).ok()?;
    Some(Response::from_data(body).with_header(Header::from_bytes("Content-Type", kind).ok()?).boxed())
}
