//! The core's functions for JavaScript. `npm/api.d.cts` documents them.

#![cfg(target_arch = "wasm32")]

use js_sys::{Array, Object, Uint8Array};
use mpiconf::{Key, Request};
use serde::Serialize;
use wasm_bindgen::prelude::*;

/// Smaller and quicker than the standard library's.
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

type Result<T = JsValue> = std::result::Result<T, JsError>;

#[wasm_bindgen]
pub fn recommend(request: JsValue) -> Result {
    plain(&mpiconf::recommend(&read(request)?)?)
}

#[wasm_bindgen]
pub fn check(texts: JsValue, request: JsValue) -> Result {
    let texts = items(&texts).iter().map(|text| bytes(&text)).collect::<Result<Vec<_>>>()?;
    plain(&mpiconf::check_all(&texts, &read(request)?)?)
}

#[wasm_bindgen]
pub fn verify(output: JsValue, request: JsValue) -> Result {
    plain(&mpiconf::verify(&string("the probe's output", &output)?, &read(request)?)?)
}

#[wasm_bindgen(js_name = verifyProbe)]
pub fn verify_probe(prefixes: JsValue) -> Result<String> {
    let given = items(&prefixes).to_vec().into_iter().filter(|prefix| !prefix.is_null_or_undefined());
    let prefixes = given.map(|prefix| string("a prefix", &prefix)).collect::<Result<Vec<_>>>()?;
    Ok(mpiconf::verify_probe(&prefixes.iter().map(String::as_str).collect::<Vec<_>>()))
}

#[wasm_bindgen]
pub fn like(text: JsValue, request: JsValue) -> Result {
    plain(&mpiconf::like(bytes(&text)?, &read(request)?)?)
}

#[wasm_bindgen]
pub fn explain(topic: JsValue) -> Result {
    plain(&mpiconf::explain(&string("the topic", &topic)?)?)
}

#[wasm_bindgen(js_name = exportAs)]
pub fn export_as(request: JsValue, format: JsValue) -> Result<String> {
    Ok(mpiconf::export(&read(request)?, string("the format", &format)?.parse()?)?)
}

#[wasm_bindgen]
pub fn detect(output: JsValue) -> Result {
    plain(&mpiconf::detect(&string("the probe's output", &output)?)?)
}

#[wasm_bindgen]
pub fn catalog() -> Result {
    plain(&mpiconf::catalog())
}

/// What `JSON.parse` would make of the command's JSON.
fn plain(answer: &impl Serialize) -> Result {
    let serializer = serde_wasm_bindgen::Serializer::json_compatible();
    answer.serialize(&serializer).map_err(|_| JsError::new("the answer cannot be written as an object"))
}

/// Reads an object whose values are strings or arrays of them. Null and undefined say nothing.
fn read(object: JsValue) -> Result<Request> {
    let mut request = Request::default();
    if object.is_null_or_undefined() {
        return Ok(request);
    }
    if !object.is_object() || object.is_array() {
        return Err(wrong_type("a request", "an object", &object));
    }
    for entry in Object::entries(object.unchecked_ref::<Object>()) {
        let entry: Array = entry.unchecked_into();
        let (key, value): (Key, _) = (string("a key", &entry.get(0))?.parse()?, entry.get(1));
        let values = if key.is_list() { items(&value) } else { Array::of1(&value) };
        for value in values.iter().filter(|value| !value.is_null_or_undefined()) {
            request.set(key, &string(&format!("the value of {key}"), &value)?)?;
        }
    }
    Ok(request)
}

/// An array, or one value as an array.
fn items(value: &JsValue) -> Array {
    value.dyn_ref().cloned().unwrap_or_else(|| Array::of1(value))
}

fn bytes(text: &JsValue) -> Result<Vec<u8>> {
    match text.dyn_ref::<Uint8Array>() {
        // One byte over the limit is enough to be refused.
        Some(bytes) => Ok(bytes.subarray(0, mpiconf::INPUT_LIMIT as u32 + 1).to_vec()),
        None => Ok(string("the text", text)?.into_bytes()),
    }
}

fn string(what: &str, value: &JsValue) -> Result<String> {
    value.as_string().ok_or_else(|| wrong_type(what, "a string", value))
}

fn wrong_type(what: &str, wanted: &str, value: &JsValue) -> JsError {
    let json = js_sys::JSON::stringify(value).ok().and_then(|json| json.as_string());
    let shown: String = json.or(value.js_typeof().as_string()).unwrap_or_default().chars().take(80).collect();
    JsError::new(&format!("{what} must be {wanted}, not {shown}"))
}
