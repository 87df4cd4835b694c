// Wires the controls to the pictures, the code and the address.
'use strict';

const RADIANS_PER_MILLISECOND = 0.00015, MILLISECONDS_TO_RECOVER = 1000;

/** @type {(id: string) => HTMLElement} */
const element = id => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {((heading: number) => void) | undefined} */
let render;
let heading = 0;

/** @type {(message: string) => void} */
function showProblem(message) {
    Object.assign(element('problem'), {textContent: message, hidden: !message});
    if (message) {
        render = undefined;
        document.querySelectorAll('main output').forEach(output => output.replaceChildren('–'));
    }
}

/** @type {(work: () => void) => void} */
function attempt(work) {
    try {
        work();
    } catch (problem) {
        showProblem(/** @type {Error} */ (problem).message);
    }
}

const redraw = () => attempt(() => render?.(heading));

function startRenderer() {
    attempt(() => {
        render = createRenderer(() => {
            showProblem('The browser took the WebGL context away. The pictures will start again.');
            setTimeout(startRenderer, MILLISECONDS_TO_RECOVER);
        });
        showProblem('');
    });
    redraw();
}

function showSettings() {
    for (const slider of controls.filter(each => each.type === 'range')) {
        slider.ariaValueText = `${slider.value} ${slider.dataset.unit}`;
        slider.previousElementSibling?.replaceChildren(slider.ariaValueText);
    }
    for (const id of ['lamp', 'spot', 'cloud']) {
        control(id).disabled = control('planet').checked;
    }
    element('code').textContent = asCode(fogWithLooks(), control('language').value);
    element('copied').textContent = '';
    redraw();
}

function followAddress() {
    loadFromAddress();
    showSettings();
}

// A page on disk or over plain HTTP may have no clipboard, but may still copy a selection.
async function copyCode() {
    let isCopied = true;
    try {
        await navigator.clipboard.writeText(element('code').textContent);
    } catch {
        getSelection()?.selectAllChildren(element('code'));
        isCopied = document.execCommand('copy');
    }
    element('copied').textContent = isCopied ? 'Copied.' : 'The code is selected: copy it with the keyboard or the menu.';
}

/** @type {(previous: number) => void} */
function turnFrom(previous) {
    requestAnimationFrame(now => {
        if (control('turning').checked) {
            heading += Math.min(now - previous, 100) * RADIANS_PER_MILLISECOND;
            redraw();
        }
        turnFrom(now);
    });
}

element('settings').addEventListener('input', () => {
    saveToAddress();
    showSettings();
});
element('settings').addEventListener('change', saveToAddress);
element('copy').addEventListener('click', copyCode);
addEventListener('resize', redraw);
addEventListener('hashchange', followAddress);
addEventListener('pageshow', event => event.persisted && followAddress());
followAddress();
startRenderer();
turnFrom(performance.now());
