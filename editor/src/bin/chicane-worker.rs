//! What runs in each of a browser's workers: the library's tasks, and nothing of the window.
//!
//! `web/site/worker.js` loads it, and provides `chicaneWorker`.

fn main() {
    #[cfg(target_arch = "wasm32")]
    worker::prepare();
}

#[cfg(target_arch = "wasm32")]
mod worker {
    use chicane::bots::{BotCache, cache_in};
    use wasm_bindgen::prelude::*;

    #[wasm_bindgen(js_namespace = chicaneWorker)]
    extern "C" {
        fn tell(progress: Vec<u8>);
        #[wasm_bindgen(js_name = notePanic)]
        fn note_panic(message: &str);
        #[wasm_bindgen(js_name = readBot)]
        fn read_bot(name: &str) -> Option<Vec<u8>>;
        #[wasm_bindgen(js_name = writeBot)]
        fn write_bot(name: &str, bot: Vec<u8>);
    }

    #[wasm_bindgen(js_namespace = performance)]
    extern "C" {
        #[wasm_bindgen(js_name = now)]
        fn milliseconds() -> f64;
    }

    pub fn prepare() {
        std::panic::set_hook(Box::new(|panic| note_panic(&panic.to_string())));
        cache_in(BotCache { read: read_bot, write: |name, bot| write_bot(name, bot.to_vec()) });
    }

    #[wasm_bindgen]
    pub fn serve(name: &str, input: &[u8]) -> Result<Vec<u8>, String> {
        chicane::tasks::serve(name, input, &tell, &|| milliseconds() / 1000.0)
            .map_err(|failure| failure.message)
    }
}
