// The keys of a scene file, and what each may hold.

/** @typedef {readonly number[]} Vector Three numbers. */
/** @typedef {string | number | Vector} Color "#rrggbb" in sRGB, or 1 or 3 numbers in linear light. */
/** @typedef {'exponential' | 'capped' | 'ramp'} Profile */

/**
 * @typedef {object} Medium
 * @property {number} [density] Extinction at the base height, in 1/length.
 * @property {number} [falloff] How fast it thins with height, in 1/length.
 * @property {number} [base] The height that the profile is measured from.
 * @property {Profile} [profile]
 * @property {Color} [extinction] A factor on density for each channel.
 * @property {Color} [albedo] The share of extinction that scatters.
 */
/**
 * @typedef {Medium & {density: number, emission?: Color, color?: Color, anisotropy?: number,
 *     phase?: 'henyey-greenstein' | 'rayleigh'}} Layer
 * `color` is short for albedo 0 and this emission.
 */
/** @typedef {{direction: Vector, color?: Color, irradiance?: number}} Sun */
/**
 * @typedef {{position: Vector, color?: Color, intensity?: number, radius?: number,
 *     direction?: Vector, angle?: number, inner_angle?: number}} Light
 * A spot has a direction, and half-angles in degrees.
 */
/**
 * @typedef {Medium & {shape: 'box' | 'ellipsoid' | 'cylinder' | 'cone' | 'world', size?: Vector,
 *     position?: Vector, rotation?: Vector, transform?: readonly number[], emission?: Color,
 *     soft_edge?: number, edge_fade?: number, visible?: boolean, name?: string}} Volume
 */
/**
 * @typedef {object} Look
 * @property {string} [color] The ambient light, which is the colour of thick fog: "#rrggbb".
 * @property {number | Vector} [color_linear] The same in linear light.
 * @property {'exp' | 'exp2' | 'linear' | 'smoothstep'} [law]
 * @property {number} [start] The distance at which fog begins.
 * @property {number} [end] Where linear and smoothstep fog are opaque.
 * @property {number} [max_opacity]
 * @property {Layer | readonly Layer[]} [layer]
 * @property {readonly Layer[]} [layers] The same as `layer`.
 * @property {Sun} [sun]
 * @property {readonly Light[]} [lights]
 * @property {readonly Volume[]} [volumes]
 * @property {number} [anisotropy] Positive is brightest toward a light.
 * @property {boolean} [shadows] Whether layers dim the sun and the lights.
 * @property {number | 'inf'} [planet_radius]
 * @property {Vector} [up] The axis of height.
 * @property {'fog' | 'clear'} [sky]
 */
/** @typedef {Medium & Look} Settings */

export const PROFILES = ['exponential', 'capped', 'ramp'];
export const PHASES = ['henyey-greenstein', 'rayleigh'];
export const LAWS = ['exp', 'exp2', 'linear', 'smoothstep'];
export const SHAPES = ['box', 'ellipsoid', 'cylinder', 'cone', 'world'];

/** @typedef {(value: unknown, place: string) => unknown} Reader Returns a checked copy. */

/** @type {(place: string, problem: string) => never} */
export const refuse = (place, problem) => {
    throw new RangeError(`fogmath: ${place || 'the settings'} ${problem}`);
};

/** @type {(wanted: string, holds: (value: unknown) => boolean) => Reader} */
const rule = (wanted, holds) => (value, place) => {
    if (!holds(value)) {
        const shown = typeof value === 'number' ? value : JSON.stringify(value);
        refuse(place, `must be ${wanted}, not ${shown}`);
    }
    return Array.isArray(value) ? [...value] : value;
};

const LARGEST = 1e18;

/** @type {(value: unknown, least?: number, most?: number) => boolean} */
const isNumber = (value, least = -LARGEST, most = LARGEST) =>
    typeof value === 'number' && value >= least && value <= most;

/** @type {(value: unknown, count: number, least?: number, most?: number) => boolean} */
const isList = (value, count, least, most) =>
    Array.isArray(value) && value.length === count &&
    [...value].every(each => isNumber(each, least, most));

/** @type {(value: unknown) => boolean} */
const isHex = value => typeof value === 'string' && /^#[0-9a-f]{6}$/i.test(value);

/** @type {(most: number, wanted: string) => Reader} */
const colorTo = (most, wanted) => rule(`"#rrggbb", or 1 or 3 numbers ${wanted}`,
    value => isHex(value) || isNumber(value, 0, most) || isList(value, 3, 0, most));

/** @type {(names: unknown[]) => Reader} */
const oneOf = names => rule(names.join(' or '), value => names.includes(value));

/** @type {Reader} */
const ignored = value => value;

/** @type {Reader} */
const unsupported = (_, place) => refuse(place, 'needs a shader from `fogmath shader --scene`');

/**
 * @param {Record<string, Reader>} readers
 * @param {string[]} rules "a" is required; "a+b" means that a needs b, and "a-b" that it excludes b.
 * @returns {Reader}
 */
const object = (readers, ...rules) => (value, place) => {
    if (typeof value !== 'object' || value === null || Array.isArray(value)) {
        refuse(place, 'must be an object');
    }
    const at = (/** @type {string} */ key) => (place ? `${place}.${key}` : key);
    /** @type {Record<string, unknown>} */
    const copy = {};
    for (const [name, each] of Object.entries(value)) {
        const key = name === 'layers' ? 'layer' : name.replaceAll('-', '_');
        if (!Object.hasOwn(readers, key)) {
            refuse(at(name), `is not a key; the keys are ${Object.keys(readers).join(', ')}`);
        }
        if (each !== undefined) {
            copy[key] = readers[key](each, at(name));
        }
    }
    for (const [key, sign, other] of rules.map(each => each.split(/([+-])/))) {
        if (sign ? key in copy && other in copy !== (sign === '+') : !(key in copy)) {
            refuse(at(key), !sign ? 'is required' : `${sign === '+' ? 'needs' : 'excludes'} ${other}`);
        }
    }
    return copy;
};

/** @type {(reader: Reader) => Reader} */
const listOf = reader => (value, place) =>
    Array.from(Array.isArray(value) ? value : [value], (each, i) => reader(each, `${place}[${i}]`));

const finite = rule('a finite number', isNumber);
const amount = rule('a finite number, 0 or more', value => isNumber(value, 0));
const halfAngle = rule('from 0 to 180 degrees', value => isNumber(value, 0, 180));
const anisotropy = rule('between -1 and 1', value => isNumber(value, -0.99999997, 0.99999997));
const vector = rule('3 finite numbers', value => isList(value, 3));
const direction = rule('3 finite numbers, not all 0',
    value => isList(value, 3) && !isList(value, 3, -1 / LARGEST, 1 / LARGEST));
const color = colorTo(LARGEST, 'of 0 or more');
const fraction = colorTo(1, 'from 0 to 1');
const flag = oneOf([true, false]);
const medium = {
    density: amount, falloff: finite, base: finite, profile: oneOf(PROFILES),
    extinction: color, albedo: fraction,
};

const layer = object({...medium, emission: color, color, phase: oneOf(PHASES), anisotropy},
    'density', 'color-albedo', 'color-emission');

const light = object({
    position: vector, color, intensity: amount, radius: amount,
    direction, angle: halfAngle, inner_angle: halfAngle,
}, 'position', 'direction+angle', 'angle+direction', 'inner_angle+angle');

const volume = object({
    ...medium, density: finite, emission: color, soft_edge: amount, edge_fade: amount,
    shape: oneOf(SHAPES), size: rule('3 numbers above 0', value => isList(value, 3, 1 / LARGEST)),
    position: vector, rotation: vector, transform: rule('16 numbers', value => isList(value, 16)),
    visible: flag, name: ignored, density_texture: unsupported, fog_material: unsupported,
}, 'shape', 'transform-position', 'transform-rotation');

// The engine has the camera and the depth, so a scene file's keys for those are passed over.
const passedOver = ('eye target fovy near far view projection clip origin depth_encoding ' +
    'depth_scale height slope length set quadrature_tolerance').split(' ');

const scene = object({
    ...medium, color: rule('"#rrggbb"', isHex), color_linear: color, law: oneOf(LAWS), start: finite, end: amount,
    max_opacity: rule('from 0 to 1', value => isNumber(value, 0, 1)),
    layer: listOf(layer), lights: listOf(light), volumes: listOf(volume),
    sun: object({direction, color, irradiance: amount}, 'direction'),
    anisotropy, shadows: flag, up: direction, sky: oneOf(['fog', 'clear']),
    planet_radius: rule('above 0', value => value === 'inf' || isNumber(value, 1 / LARGEST, Infinity)),
    version: oneOf([1]), distance: oneOf(['radial']), blend: oneOf(['linear']),
    volume_shadows: (value, place) => value !== false && unsupported(value, place),
    ...Object.fromEntries(passedOver.map(key => [key, ignored])),
}, 'color-color_linear');

/**
 * A checked copy. The error names the key.
 * @param {unknown} given
 * @returns {Settings & {layer?: Layer[]}}
 */
export function readSettings(given) {
    const settings = /** @type {Settings & {layer?: Layer[]}} */ (scene(given, ''));
    const {law = 'exp', start = 0, end, falloff, profile = 'exponential'} = settings;
    if (law !== 'exp' && (falloff || profile !== 'exponential')) {
        refuse(falloff ? 'falloff' : 'profile', 'needs the exp law; with another law, use layer');
    }
    if (law === 'linear' || law === 'smoothstep') {
        if (end === undefined || end < start) {
            refuse('end', `is required by the ${law} law, and must not be before start`);
        }
    } else if (start < 0) {
        refuse('start', `must be 0 or more under the ${law} law`);
    }
    settings.lights?.forEach(({angle = 0, inner_angle: inner = 0}, i) => {
        if (inner > angle) {
            refuse(`lights[${i}].inner_angle`, 'must not be past angle');
        }
    });
    return settings;
}
