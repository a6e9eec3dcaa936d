//! The addresses at which the organizer and the phones might reach the server.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

use serde::Serialize;

/// How the interfaces of containers, virtual machines and VPNs start. No phone in the room is on one.
const VIRTUAL_STARTS: [&str; 22] = [
    "docker",
    "podman",
    "cni",
    "flannel",
    "lxc",
    "lxd",
    "incus",
    "br-",
    "bridge",
    "veth",
    "virbr",
    "vnic",
    "tun",
    "utun",
    "tap",
    "ppp",
    "ipsec",
    "wg",
    "tailscale",
    "zt",
    "zerotier",
    "awdl",
];
/// Windows names an adapter in words.
const VIRTUAL_WORDS: [&str; 7] = ["vmware", "vmnet", "virtual", "vbox", "hyper-v", "vpn", "wireguard"];
/// The network that VirtualBox makes for its guests, whose adapter Windows may call just "Ethernet 2".
const VIRTUALBOX: [u8; 3] = [192, 168, 56];
/// `en0` is a Mac laptop's.
const WIFI_STARTS: [&str; 4] = ["wl", "wi-fi", "wifi", "en0"];

#[derive(Clone, PartialEq, Eq, Serialize)]
pub struct Candidate {
    /// With no slash at the end.
    pub url: String,
    /// The interface or the flag that it comes from.
    pub source: String,
}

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

/// The URLs for phones, likeliest first, read from the interfaces without sending anything. None is a loopback one.
pub fn on_the_network(bound: SocketAddr) -> std::io::Result<Vec<Candidate>> {
    let interfaces = if_addrs::get_if_addrs()?;
    let ranked = ranked(bound.ip(), interfaces.iter().map(|one| (one.name.as_str(), one.ip(), one.is_oper_up())));
    let candidate = |(name, ip): (&str, IpAddr)| Candidate {
        url: format!("http://{}", SocketAddr::new(ip, bound.port())),
        source: name.to_owned(),
    };
    Ok(ranked.into_iter().map(candidate).collect())
}

/// Each interface is a name, an address and whether it is up.
fn ranked<'a>(bound: IpAddr, interfaces: impl Iterator<Item = (&'a str, IpAddr, bool)>) -> Vec<(&'a str, IpAddr)> {
    if !bound.is_unspecified() {
        return if bound.is_loopback() { Vec::new() } else { vec![("--bind", bound)] };
    }
    let is_usable = |(_, ip): &(&str, IpAddr)| match ip {
        IpAddr::V4(ip) => !ip.is_loopback() && !ip.is_link_local(),
        IpAddr::V6(ip) => bound.is_ipv6() && !ip.is_loopback() && !ip.is_unicast_link_local(),
    };
    let mut usable: Vec<_> =
        interfaces.filter_map(|(name, ip, is_up)| is_up.then_some((name, ip))).filter(is_usable).collect();
    usable.sort_by_key(|(name, ip)| doubts(&name.to_lowercase(), *ip));
    usable
}

/// The reasons to think that phones cannot reach an address, gravest first.
fn doubts(name: &str, ip: IpAddr) -> [bool; 4] {
    let starts_with_any = |starts: &[&str]| starts.iter().any(|start| name.starts_with(start));
    let is_virtual = starts_with_any(&VIRTUAL_STARTS)
        || VIRTUAL_WORDS.iter().any(|word| name.contains(word))
        || matches!(ip, IpAddr::V4(ip) if ip.octets().starts_with(&VIRTUALBOX));
    [is_virtual, ip.is_ipv6(), !starts_with_any(&WIFI_STARTS), !matches!(ip, IpAddr::V4(ip) if ip.is_private())]
}

/// Text as it may stand in a URL.
pub fn escaped(text: &str) -> String {
    let is_safe = |byte: u8| byte.is_ascii_alphanumeric() || b"-_.~".contains(&byte);
    text.bytes().map(|byte| if is_safe(byte) { char::from(byte).to_string() } else { format!("%{byte:02X}") }).collect()
}

// A scenario cannot give the machine other interfaces, so this one choice is tested here.
#[cfg(test)]
mod tests {
    fn ranked(bound: &str, interfaces: &[(&str, &str)]) -> Vec<String> {
        let interfaces = interfaces.iter().map(|(name, ip)| (*name, ip.parse().unwrap(), true));
        super::ranked(bound.parse().unwrap(), interfaces).iter().map(|(_, ip)| ip.to_string()).collect()
    }

    #[test]
    fn every_address_that_a_phone_might_reach_is_listed() {
        let laptop =
            [("lo", "127.0.0.1"), ("docker0", "172.17.0.1"), ("eth0", "169.254.3.4"), ("wlan0", "192.168.1.20")];
        assert_eq!(ranked("0.0.0.0", &laptop), ["192.168.1.20", "172.17.0.1"]);
        assert_eq!(ranked("172.17.0.1", &laptop), ["172.17.0.1"]);
        assert!(ranked("127.0.0.1", &laptop).is_empty());
        assert!(ranked("0.0.0.0", &laptop[..1]).is_empty());
    }

    #[test]
    fn an_interface_that_is_down_is_not_offered() {
        let [wifi, cable] = ["192.168.1.20", "10.0.0.2"].map(|ip| ip.parse().unwrap());
        let laptop = [("wlan0", wifi, false), ("eth0", cable, true)];
        assert_eq!(super::ranked("0.0.0.0".parse().unwrap(), laptop.into_iter()), [("eth0", cable)]);
    }

    #[test]
    fn a_real_network_comes_before_a_virtual_one() {
        let virtual_ones = [
            ("VMware Network Adapter VMnet8", "192.168.80.1"),
            ("VirtualBox Host-Only Network", "192.168.99.1"),
            ("Ethernet 2", "192.168.56.1"),
            ("vEthernet (WSL)", "172.20.0.1"),
            ("bridge100", "192.168.64.1"),
            ("podman0", "10.88.0.1"),
            ("lxdbr0", "10.5.0.1"),
            ("utun3", "10.8.0.2"),
        ];
        for other in virtual_ones {
            for real in ["Wi-Fi", "wlp3s0", "en0", "eth0", "Ethernet"] {
                assert_eq!(ranked("0.0.0.0", &[other, (real, "198.51.100.7")])[0], "198.51.100.7", "{other:?}");
            }
        }
    }

    #[test]
    fn wifi_comes_before_an_adapter_of_unknown_kind() {
        assert_eq!(ranked("0.0.0.0", &[("mystery0", "10.0.0.2"), ("wlan0", "10.1.0.2")])[0], "10.1.0.2");
    }
}
