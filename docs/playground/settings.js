// The controls: as a scene file's keys, and in the page's address.
'use strict';

/** @type {(id: string) => HTMLInputElement} */
const control = id => /** @type {HTMLInputElement} */ (document.getElementById(id));
const controls = /** @type {HTMLInputElement[]} */ ([...document.querySelectorAll('input, select')]);

/** @type {(id: string) => number} */
const numberIn = id => control(id).valueAsNumber;

/** The fog that the four ways are compared on. */
const plainFog = () => ({
    density: numberIn('density'),
    falloff: numberIn('falloff'),
    start: numberIn('start'),
    color: control('color').value,
});

/** That fog with the looks that are switched on. */
function fogWithLooks() {
    /** @type {<T>(id: string, item: T) => T[]} */
    const chosen = (id, item) => (control(id).checked && !control(id).disabled ? [item] : []);
    const elevation = numberIn('sun-elevation') * Math.PI / 180;
    const direction = [0, Math.sin(elevation), -Math.cos(elevation)].map(part => Number(part.toFixed(4)));
    return {
        ...plainFog(),
        layer: chosen('mist', {density: numberIn('mist-density'), falloff: 1.2, color: control('mist-color').value}),
        sun: chosen('sun', {direction, color: '#ffd8a8', irradiance: 2}).at(0),
        anisotropy: chosen('sun', numberIn('anisotropy')).at(0),
        lights: [
            ...chosen('lamp', {position: [-4, 2, -8], color: '#ffb060', intensity: numberIn('lamp-intensity'), radius: 0.2}),
            ...chosen('spot', {
                position: [0, 7, -9], color: '#ffffff', intensity: 400, radius: 0.2,
                direction: [0, -1, 0], angle: numberIn('spot-angle'), inner_angle: numberIn('spot-angle') - 4,
            }),
        ],
        volumes: chosen('cloud', {
            shape: 'ellipsoid', position: [5, 4, -9], size: [6, 3, 4], density: 0.8,
            albedo: '#ffb0c8', soft_edge: numberIn('cloud-edge'),
        }),
        planet_radius: chosen('planet', numberIn('planet-radius')).at(0),
    };
}

/** @typedef {ReturnType<typeof fogWithLooks>} PageFog */

function saveToAddress() {
    const pairs = controls.map(each => [each.id, each.type === 'checkbox' ? String(each.checked) : each.value]);
    try {
        history.replaceState(null, '', `#${new URLSearchParams(pairs)}`);
    } catch {
        // Safari limits how often an address may change. The end of the drag saves it again.
    }
}

// A control keeps its default where the address has no value for it, or one that it cannot hold.
function loadFromAddress() {
    /** @type {HTMLFormElement} */ (document.querySelector('form')).reset();
    control('turning').checked = !matchMedia('(prefers-reduced-motion: reduce)').matches;
    const saved = new URLSearchParams(location.hash.slice(1));
    for (const each of controls) {
        const value = saved.get(each.id), usual = each.value;
        if (value && each.type === 'checkbox') {
            each.checked = value === 'true';
        } else if (value) {
            each.value = value;
            const isHeld = each.type === 'range' ? Number.isFinite(Number(value)) : each.value === value.toLowerCase();
            each.value = isHeld ? each.value : usual;
        }
    }
}
