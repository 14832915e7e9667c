(() => {
  "use strict";

  const CREDIT = '© <a href="https://www.openstreetmap.org/copyright" target="_blank">OpenStreetMap</a> contributors';
  const byId = (id) => document.getElementById(id);
  const data = JSON.parse(byId("data").textContent);

  /** Strings become text nodes, so no name or title is ever read as markup. */
  function element(tag, properties, ...children) {
    const node = Object.assign(document.createElement(tag), properties);
    node.append(...children.filter(Boolean));
    return node;
  }

  const link = (label, href) => element("a", { href, target: "_blank", rel: "noreferrer" }, label);

  function pin(spot, rank) {
    const node = element("span", { className: "pin" }, rank && String(rank));
    node.style.background = spot.colour;
    return node;
  }

  function figure({ source, title, credit, page }) {
    const caption = page ? link(credit || page, page) : credit;
    const image = element("img", { src: source, alt: title, title });
    return element("figure", {}, image, element("figcaption", {}, caption));
  }

  function card(spot, rank) {
    const photos = spot.photos.map((id) => figure(data.photos[id]));
    return element("div", { className: "card" },
      !rank && element("small", { dir: "auto" }, data.words.famous),
      element("h2", { dir: "auto" }, rank ? `${rank}. ${spot.name}` : spot.name),
      spot.reason && element("p", { dir: "auto" }, spot.reason),
      element("p", { dir: "auto" }, element("small", {}, spot.evidence)),
      photos.length && element("div", { className: "photos" }, ...photos),
      element("nav", {}, ...spot.links.map(([label, href]) => link(label, href))));
  }

  // Backdrop

  /** OpenStreetMap serves only pages that send a Referer, which a file or a sandbox cannot. */
  function tileUrl() {
    if (!data.tiles) return null;
    if (location.hash === "#relay") return "tiles/{z}/{x}/{y}";
    const needsReferer = /^https?:\/\/[^/]*\bopenstreetmap\.org\//.test(data.tiles);
    return needsReferer && !window.origin.startsWith("http") ? null : data.tiles;
  }

  function drawRings() {
    const centre = L.latLng(data.centre);
    const rings = L.layerGroup().addTo(map);
    for (const [radius, name] of data.rings) {
      L.circle(centre, { radius, className: "ring", interactive: false }).addTo(rings);
      const icon = L.divIcon({ className: "ring-name", html: element("span", {}, name), iconSize: [60, 32] });
      const north = [centre.toBounds(2 * radius).getNorth(), centre.lng];
      L.marker(north, { icon, interactive: false, keyboard: false, pane: "shadowPane" }).addTo(rings);
    }
    return rings;
  }

  function drawBackdrop() {
    const url = tileUrl();
    const options = { attribution: CREDIT, className: "streets" };
    if (url) {
      const rings = drawRings();
      L.tileLayer(url, options).once("tileload", () => rings.remove()).addTo(map);
    } else if (data.streets) {
      L.imageOverlay(data.streets.source, data.streets.corners, options).addTo(map);
    } else {
      drawRings();
    }
  }

  // Spots

  function marker(spot, className, size, rank) {
    const html = element("div", {}, pin(spot, rank), element("span", { className: "name" }, spot.label));
    const icon = L.divIcon({ className, html, iconSize: [size, size], popupAnchor: [0, -size / 2] });
    const zIndexOffset = rank ? 5000 - 100 * rank : 0;
    return L.marker(spot.at, { icon, zIndexOffset, title: spot.name, riseOnHover: true, riseOffset: 5000 });
  }

  const withCard = (one, spot, rank) => one.bindPopup(() => card(spot, rank),
    { maxWidth: Math.min(340, innerWidth - 70), maxHeight: Math.max(200, innerHeight - 170) });
  const body = (one) => one.getElement().firstChild;
  const box = (one) => body(one).getBoundingClientRect();
  const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

  /** Listed spots step aside for each other. Any other merges into the marker that covers it. */
  function placeMarkers() {
    const shown = [];
    for (const one of markers) {
      const covering = () => shown.find((other) => overlap(box(other), box(one)));
      body(one).style.translate = "";
      delete body(one).dataset.merged;
      const steps = essential.includes(one) || one.isPopupOpen() || map.getZoom() >= map.getMaxZoom() ? 80 : 0;
      for (let step = 1; step <= steps && covering(); step++) {
        body(one).style.translate = `${(8 + step) * Math.cos(step)}px ${(8 + step) * Math.sin(step)}px`;
      }
      const host = steps ? null : covering();
      one.getElement().classList.toggle("merged", Boolean(host));
      if (!host) shown.push(one);
      else if (ranked.includes(one)) body(host).dataset.merged = `+${Number(body(host).dataset.merged ?? 0) + 1}`;
    }
    return shown;
  }

  /** Write each name beside its marker, best first. A listed spot's may cover a lesser marker. */
  function placeNames(shown) {
    const names = [];
    for (const one of shown) {
      const name = body(one).querySelector(".name");
      const clearOf = (others) => ["right", "left"].find((side) => {
        name.dataset.side = side;
        const at = name.getBoundingClientRect();
        return at.left > 0 && at.right < innerWidth && ![...others.map(box), ...names].some((other) => overlap(at, other));
      });
      name.dataset.side = clearOf(shown) ?? (essential.includes(one) ? clearOf(essential) : null) ?? "none";
      names.push(name.getBoundingClientRect());
    }
  }

  function row(spot, index) {
    const open = () => {
      map.panInside(spot.at, { padding: [80, 80], animate: false });
      ranked[index].openPopup();
    };
    const lines = [spot.reason, spot.evidence].filter(Boolean).map((line) => element("small", { dir: "auto" }, line));
    const words = element("span", {}, element("b", { dir: "auto" }, spot.name), ...lines);
    return element("li", {}, element("button", { onclick: open }, pin(spot, index + 1), words));
  }

  const map = L.map("map", { maxZoom: 18, zoomSnap: 0.25, scrollWheelZoom: window === window.top });
  map.on("focus click", () => map.scrollWheelZoom.enable()); // until then, the wheel scrolls the chat
  map.attributionControl.setPrefix(link("Leaflet", "https://leafletjs.com").outerHTML);
  L.control.scale({ metric: data.metric, imperial: !data.metric }).addTo(map);

  const ranked = data.spots.map((spot, index) =>
    withCard(marker(spot, "spot ranked", index < data.listed ? 32 : 25, index + 1), spot, index + 1));
  const famous = data.famous.map((spot) => withCard(marker(spot, "spot famous", 16), spot));
  const you = { at: data.traveller, name: data.words.you, label: data.words.you };
  const essential = [...(you.at ? [marker(you, "spot traveller", 18)] : []), ...ranked.slice(0, data.listed)];
  const markers = [...essential, ...ranked.slice(data.listed), ...famous];
  const bounds = L.latLngBounds(essential.length ? essential.map((one) => one.getLatLng()) : [data.centre]);
  byId("ranking").append(...data.spots.map(row));

  /** A frame that starts hidden has no size to fit the spots into. */
  const sized = new ResizeObserver(([{ contentRect }]) => {
    if (!contentRect.height) return;
    sized.disconnect();
    map.invalidateSize().fitBounds(bounds, { padding: [36, 36], maxZoom: 15 });
    map.setMinZoom(map.getZoom() - 3);
    drawBackdrop();
    markers.forEach((one) => one.addTo(map));
    const arrange = () => placeNames(placeMarkers());
    map.on("moveend popupopen", arrange);
    arrange();
  });
  sized.observe(byId("map"));
})();
