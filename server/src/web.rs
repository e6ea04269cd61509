//! HTTP: the site, `/health`, and who may open a socket.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::{State, WebSocketUpgrade};
use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE, HOST, ORIGIN, X_CONTENT_TYPE_OPTIONS};
use axum::http::{HeaderMap, Request, StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Extension, Router, middleware};
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpStream};
use tower_http::services::ServeDir;

use crate::gate::Gate;
use crate::{Settings, Shared, socket};

/// How long a client may take to say what it wants, and then to fetch it.
const HEADER_TIME: Duration = Duration::from_secs(10);
const DOWNLOAD_TIME: Duration = Duration::from_secs(600);
/// Each socket has such a buffer, and most messages are short.
const READ_BUFFER_BYTES: usize = 2048;
/// Connections that are not sockets may exceed the limits on those by this many, so that a socket too many is told why.
const SPARE_CONNECTIONS: usize = 32;

const NO_SITE: &str = "This is a Chicane server. It has no site to show, but the desktop editor can play here.\n\
                       To serve the site, run `web/build` and start the server again, or give it `--site DIR`.\n";

pub async fn serve(listener: TcpListener, shared: Arc<Shared>) {
    let Settings { limits, is_behind_proxy, .. } = &shared.settings;
    let most_each = if *is_behind_proxy { limits.connections } else { limits.connections_per_address };
    let gate = Gate::new(
        limits.connections.saturating_add(SPARE_CONNECTIONS),
        most_each.saturating_add(SPARE_CONNECTIONS),
    );
    let routes = routes(&shared);
    loop {
        match listener.accept().await {
            Ok((stream, peer)) => {
                let Ok(pass) = gate.enter(peer.ip()) else { continue };
                let routes = routes.clone();
                tokio::spawn(async move {
                    tokio::time::timeout(DOWNLOAD_TIME, answer(stream, peer.ip(), routes)).await.ok();
                    drop(pass);
                });
            }
            Err(error) => {
                tracing::warn!(%error, "cannot take a connection");
                tokio::time::sleep(Duration::from_millis(200)).await;
            }
        }
    }
}

/// Ends when the connection does, or becomes a socket.
async fn answer(stream: TcpStream, peer: IpAddr, routes: Router) {
    stream.set_nodelay(true).ok();
    let routes = TowerToHyperService::new(routes);
    let service = service_fn(move |mut request: Request<Incoming>| {
        request.extensions_mut().insert(peer);
        routes.call(request)
    });
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(HEADER_TIME);
    http.serve_connection(TokioIo::new(stream), service).with_upgrades().await.ok();
}

fn routes(shared: &Arc<Shared>) -> Router {
    let routes =
        Router::new().route("/health", get(health)).route(chicane_protocol::SOCKET_PATH, get(open_socket));
    let routes = match &shared.settings.site {
        Some(site) => routes.fallback_service(ServeDir::new(site)),
        None => routes.fallback(async || (StatusCode::NOT_FOUND, NO_SITE)),
    };
    // A browser must ask whether its copy is still good, or it would mix the files of two releases.
    let headers = [(CACHE_CONTROL, "no-cache"), (X_CONTENT_TYPE_OPTIONS, "nosniff")];
    let add_headers = move |response: Response| std::future::ready((headers.clone(), response));
    routes.layer(middleware::map_response(add_headers)).with_state(Arc::clone(shared))
}

async fn health() -> impl IntoResponse {
    let body =
        serde_json::json!({ "chicane": env!("CARGO_PKG_VERSION"), "protocol": chicane_protocol::VERSION });
    ([(CONTENT_TYPE, "application/json")], body.to_string())
}

async fn open_socket(
    State(shared): State<Arc<Shared>>,
    Extension(peer): Extension<IpAddr>,
    headers: HeaderMap,
    upgrade: WebSocketUpgrade,
) -> Response {
    let settings = &shared.settings;
    if !is_from_an_allowed_page(&headers, &shared.allowed_origins) {
        let why = "Pages of that site may not use this server. Whoever runs it can let them in with --allow-origin.\n";
        return (StatusCode::FORBIDDEN, why).into_response();
    }
    let address = forwarded_for(&headers).filter(|_| settings.is_behind_proxy).unwrap_or(peer);
    let most = settings.limits.upload_bytes;
    let upgrade = upgrade.read_buffer_size(READ_BUFFER_BYTES).max_frame_size(most).max_message_size(most);
    upgrade.on_upgrade(move |socket| socket::serve(socket, address, shared))
}

/// The addresses of the sites that are let in. A mistyped one would silently match nothing.
pub fn origins(sites: &[String]) -> Result<Vec<Uri>, String> {
    let read = |site: &String| {
        let address = site.parse::<Uri>().ok().filter(|address| address.scheme().is_some());
        address.ok_or_else(|| format!("`{site}` is not the address of a site, such as https://example.org"))
    };
    sites.iter().map(read).collect()
}

/// A browser always says which site its page is from. Other programs say nothing, and could say anything.
fn is_from_an_allowed_page(headers: &HeaderMap, allowed: &[Uri]) -> bool {
    let Some(origin) = headers.get(ORIGIN) else { return true };
    let Ok(origin) = Uri::try_from(origin.as_bytes()) else { return false };
    let (Some(scheme), Some(site)) = (origin.scheme(), origin.authority()) else { return false };
    let is_ours =
        headers.get(HOST).is_some_and(|host| host.as_bytes().eq_ignore_ascii_case(site.as_str().as_bytes()));
    is_ours || allowed.iter().any(|page| page.scheme() == Some(scheme) && page.authority() == Some(site))
}

/// The last address is the one that our own proxy has added. A client can write any of the others.
fn forwarded_for(headers: &HeaderMap) -> Option<IpAddr> {
    let list = headers.get_all("x-forwarded-for").iter().next_back()?.to_str().ok()?;
    list.rsplit(',').next()?.trim().parse().ok()
}
