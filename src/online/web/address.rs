//! The addresses at which the organizer and the phones reach the server.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

/// Interfaces of containers, virtual machines and VPNs, which no phone in the room is on.
const VIRTUAL: [&str; 12] =
    ["docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "tap", "wg", "tailscale", "zt"];

pub fn public_url(text: &str) -> Result<String, &'static str> {
    let uri: Option<axum::http::Uri> = text.parse().ok();
    let is_web = uri.is_some_and(|uri| matches!(uri.scheme_str(), Some("http" | "https")) && uri.host().is_some());
    if is_web && text.len() <= 200 && !text.contains(['?', '#']) {
        Ok(text.trim_end_matches('/').to_owned())
    } else {
        Err("write it like https://race.example.org, in at most 200 characters")
    }
}

pub fn on_this_machine(bound: SocketAddr) -> SocketAddr {
    match bound.ip() {
        IpAddr::V4(Ipv4Addr::UNSPECIFIED) => (Ipv4Addr::LOCALHOST, bound.port()).into(),
        IpAddr::V6(Ipv6Addr::UNSPECIFIED) => (Ipv6Addr::LOCALHOST, bound.port()).into(),
        _ => bound,
    }
}

/// The URL for phones, read from the interfaces without sending anything. It is never a loopback one.
pub fn on_the_network(bound: SocketAddr) -> Option<String> {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    let ip = likeliest(bound.ip(), interfaces.iter().map(|interface| (interface.name.as_str(), interface.ip())))?;
    Some(format!("http://{}", SocketAddr::new(ip, bound.port())))
}

fn likeliest<'a>(bound: IpAddr, interfaces: impl Iterator<Item = (&'a str, IpAddr)>) -> Option<IpAddr> {
    if !bound.is_unspecified() {
        return Some(bound).filter(|ip| !ip.is_loopback());
    }
    let usable = interfaces.filter(|(_, ip)| match ip {
        IpAddr::V4(ip) => !ip.is_loopback() && !ip.is_link_local(),
        IpAddr::V6(ip) => bound.is_ipv6() && !ip.is_loopback() && !ip.is_unicast_link_local(),
    });
    let doubts = |(name, ip): &(&str, IpAddr)| {
        let is_virtual = VIRTUAL.iter().any(|prefix| name.to_lowercase().starts_with(prefix));
        (is_virtual, ip.is_ipv6(), !matches!(ip, IpAddr::V4(ip) if ip.is_private()))
    };
    usable.min_by_key(doubts).map(|(_, ip)| ip)
}

/// Text as it may stand in a URL.
pub fn escaped(text: &str) -> String {
    let is_safe = |byte: u8| byte.is_ascii_alphanumeric() || b"-_.~".contains(&byte);
    text.bytes().map(|byte| if is_safe(byte) { char::from(byte).to_string() } else { format!("%{byte:02X}") }).collect()
}

// A scenario cannot give the machine other interfaces, so this one choice is tested here.
#[cfg(test)]
mod tests {
    fn likeliest(bound: &str, interfaces: &[(&str, &str)]) -> Option<String> {
        let interfaces = interfaces.iter().map(|(name, ip)| (*name, ip.parse().unwrap()));
        super::likeliest(bound.parse().unwrap(), interfaces).map(|ip| ip.to_string())
    }

    #[test]
    fn phones_are_sent_to_the_rooms_network() {
        let laptop =
            [("lo", "127.0.0.1"), ("docker0", "172.17.0.1"), ("eth0", "169.254.3.4"), ("wlan0", "192.168.1.20")];
        assert_eq!(likeliest("0.0.0.0", &laptop).as_deref(), Some("192.168.1.20"));
        assert_eq!(likeliest("172.17.0.1", &laptop).as_deref(), Some("172.17.0.1"));
        assert_eq!(likeliest("127.0.0.1", &laptop), None);
        assert_eq!(likeliest("0.0.0.0", &laptop[..1]), None);
    }
}
