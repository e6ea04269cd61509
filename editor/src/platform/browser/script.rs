//! The functions that `web/site/start.js` gathers in the global `chicanePage`. Each is described where it is written.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_namespace = ["chicanePage", "storage"])]
extern "C" {
    pub fn keys() -> Vec<String>;
    pub fn size(key: &str) -> Option<usize>;
    pub fn read(key: &str) -> Option<Vec<u8>>;
    pub fn write(key: &str, bytes: &[u8]);
    pub fn hold(key: &str, bytes: &[u8]);
    pub fn remove(key: &str);
    pub fn trouble() -> Option<String>;
    #[wasm_bindgen(js_name = changesElsewhere)]
    pub fn changes_elsewhere() -> u32;
}

#[wasm_bindgen(js_namespace = ["chicanePage", "tabs"])]
extern "C" {
    #[wasm_bindgen(js_name = ownName)]
    pub fn own_tab() -> String;
    #[wasm_bindgen(js_name = formerName)]
    pub fn former_tab() -> Option<String>;
    #[wasm_bindgen(js_name = wasOpen)]
    pub fn was_tab_open(name: &str) -> bool;
    pub fn remember(name: &str, text: &str);
    pub fn recall(name: &str) -> Option<String>;
}

#[wasm_bindgen]
extern "C" {
    /// A file that was picked or dropped.
    pub type Arrival;
    #[wasm_bindgen(method, getter)]
    pub fn name(this: &Arrival) -> String;
    #[wasm_bindgen(method, getter)]
    pub fn bytes(this: &Arrival) -> Option<Vec<u8>>;
}

#[wasm_bindgen(js_namespace = ["chicanePage", "transfer"])]
extern "C" {
    #[wasm_bindgen(js_name = openPicker)]
    pub fn open_picker();
    #[wasm_bindgen(js_name = wasPickerCancelled)]
    pub fn was_picker_cancelled() -> bool;
    #[wasm_bindgen(js_name = takeArrivals)]
    pub fn take_arrivals() -> Vec<Arrival>;
    pub fn download(name: &str, bytes: &[u8]);
}

#[wasm_bindgen(js_namespace = ["chicanePage", "address"])]
extern "C" {
    #[wasm_bindgen(js_name = withoutFragment)]
    pub fn address() -> String;
    #[wasm_bindgen(js_name = hasFragment)]
    pub fn has_fragment() -> bool;
    #[wasm_bindgen(js_name = takeFragment)]
    pub fn take_fragment() -> Option<String>;
    #[wasm_bindgen(js_name = setFragment)]
    pub fn set_fragment(fragment: &str);
}

/// Gets the kind of a message from a job, and its bytes.
pub type JobListener = Closure<dyn Fn(String, Vec<u8>)>;

#[wasm_bindgen(js_namespace = ["chicanePage", "jobs"])]
extern "C" {
    #[wasm_bindgen(js_name = start)]
    pub fn start_job(task: &str, input: Vec<u8>, listen: &JobListener) -> u32;
    #[wasm_bindgen(js_name = cancel)]
    pub fn cancel_job(job: u32);
}

#[wasm_bindgen(js_namespace = ["chicanePage", "mirror"])]
extern "C" {
    #[wasm_bindgen(js_name = show)]
    pub fn show_widgets(json: &str);
    #[wasm_bindgen(js_name = takeRequests)]
    pub fn take_requests() -> Option<String>;
}

#[wasm_bindgen(js_namespace = ["chicanePage", "screen"])]
extern "C" {
    pub fn canvas() -> eframe::web_sys::HtmlCanvasElement;
    #[wasm_bindgen(js_name = setTitle)]
    pub fn set_title(title: &str);
    #[wasm_bindgen(js_name = onWake)]
    pub fn on_wake(wake: JsValue);
    #[wasm_bindgen(js_name = noteFrame)]
    pub fn note_frame();
    #[wasm_bindgen(js_name = showFailure)]
    pub fn show_failure(details: &str);
}
