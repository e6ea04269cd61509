#![no_main]

chicane_fuzz::target!(messages::conversation);
