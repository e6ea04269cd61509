//! The program as whoever runs it meets it: HTTP, origins, its log, and stopping.

use std::fs;
use std::io::{Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::path::Path;
use std::process::Command;

use chicane::Driver;
use chicane_protocol::{Holder, RefusalKind, Request};
use tempfile::TempDir;

use crate::client::Client;
use crate::process::{Process, command};
use crate::setting::{GAMBLE, begin, design, server, server_with};

fn get(server: SocketAddr, path: &str) -> String {
    let mut stream = TcpStream::connect(server).unwrap();
    write!(stream, "GET {path} HTTP/1.1\r\nHost: {server}\r\nConnection: close\r\n\r\n").unwrap();
    let mut response = String::new();
    stream.read_to_string(&mut response).unwrap();
    response
}

#[test]
fn it_answers_for_its_health_and_says_when_it_has_no_site() {
    let running = server();
    let health = get(running.address(), "/health");
    assert!(health.starts_with("HTTP/1.1 200") && health.ends_with(r#""protocol":1}"#), "{health}");
    assert!(get(running.address(), "/").contains("web/build"));
}

#[test]
fn it_serves_the_site_that_is_built_and_nothing_beside_it() {
    let folder = TempDir::new().unwrap();
    let site = folder.path().join("target/web");
    fs::create_dir_all(&site).unwrap();
    fs::write(site.join("index.html"), "<p>the page").unwrap();
    fs::write(site.join("editor.wasm"), "").unwrap();
    let server = Process::start(command(&folder.path().join("target/data")).current_dir(folder.path()));
    assert!(get(server.address, "/").ends_with("<p>the page"));
    assert!(get(server.address, "/editor.wasm").contains("content-type: application/wasm"));
    for path in ["/../data/lock", "/%2e%2e/data/lock", "/missing"] {
        assert!(get(server.address, path).starts_with("HTTP/1.1 404"), "{path}");
    }
    let wrong = command(folder.path()).arg("--site").arg(folder.path()).output().unwrap();
    assert!(String::from_utf8_lossy(&wrong.stderr).contains("has no index.html"));
}

#[test]
fn it_serves_the_site_that_a_release_has_beside_it() {
    // A link must stay on its disk, and is not busy as a copy that has just been written can be.
    let program = Path::new(env!("CARGO_BIN_EXE_chicane-server"));
    let release = TempDir::new_in(program.parent().unwrap()).unwrap();
    let released = release.path().join(program.file_name().unwrap());
    fs::hard_link(program, &released).unwrap();
    fs::create_dir(release.path().join("web")).unwrap();
    fs::write(release.path().join("web/index.html"), "<p>the page").unwrap();
    let server =
        Process::start(Command::new(released).args(command(&release.path().join("data")).get_args()));
    assert!(get(server.address, "/").ends_with("<p>the page"));
}

#[test]
fn only_its_own_pages_and_the_allowed_ones_may_open_a_socket() {
    let running =
        server_with(|settings| settings.allowed_origins = vec!["https://Pages.example/chicane/".to_owned()]);
    let status = |origin: &str| Client::connect_with(running.address(), &[("origin", origin)]).err();
    assert_eq!([&format!("http://{}", running.address()), "https://pages.example"].map(status), [None; 2]);
    for origin in [
        "https://other.example",
        "http://pages.example",
        "https://pages.example.test",
        "http://127.0.0.1:1",
        "null",
    ] {
        assert_eq!(status(origin), Some(403), "{origin}");
    }
    let mistyped = command(running.folder.path()).args(["--allow-origin", "pages.example"]).output().unwrap();
    assert!(String::from_utf8_lossy(&mistyped.stderr).contains("such as https://example.org"));
}

#[cfg(unix)]
#[test]
fn it_stops_cleanly_and_has_logged_no_token_and_written_only_to_its_folder() {
    let home = TempDir::new().unwrap();
    let data = home.path().join("data");
    let mut server = Process::start(
        command(&data).current_dir(home.path()).env("HOME", home.path()).env_remove("XDG_CACHE_HOME"),
    );
    let [mut host, mut guest] = begin(server.address, &design(&GAMBLE.replace("100", "2"), 2));
    let tokens = [host.key, guest.key, host.invitation.unwrap()].map(|token| token.reveal());
    guest.does(Request::Chat { tag: 0, text: format!("my key is {}", tokens[1]) });
    guest.send_text(format!(r#"{{"protocol":1,"id":1,"request":"{}"}}"#, tokens[1]));
    assert!(!guest.next_answer().unwrap().1.unwrap_err().message.contains(&tokens[1]));
    Client::connect(server.address).try_to_join(host.key).unwrap_err();
    get(server.address, &format!("/{0}?{0}", tokens[0]));
    host.does(Request::HandSeat { seat: 1, to: Holder::Bot(Driver::Quick) });
    host.choose(0);

    let process = server.child.id().to_string();
    assert!(Command::new("sh").args(["-c", "kill -TERM $0", &process]).status().unwrap().success());
    assert_eq!(host.next_answer().unwrap().1.unwrap_err().kind, RefusalKind::Unavailable);
    let log = server.log();
    assert!(server.child.wait().unwrap().success());
    assert!(log.contains("opened table=1") && log.ends_with("stopped\n"), "{log}");
    assert!(!tokens.iter().any(|token| log.contains(&token[..8])) && !log.contains("Guest"), "{log}");
    let names = |folder: &Path| {
        let mut names: Vec<_> = folder.read_dir().unwrap().map(|entry| entry.unwrap().file_name()).collect();
        names.sort();
        names
    };
    assert_eq!(names(home.path()), ["data"]);
    assert_eq!(names(&data), ["lock", "tables.sqlite"]);
}
