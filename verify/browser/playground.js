// Evaluated in docs/playground/index.html: sets controls as a user would, and reports what is shown.
async controls => {
    const form = document.getElementById('settings');
    const panels = document.querySelectorAll('main canvas');
    const pixel = (panel, x, y) => [...panel.getContext('2d').getImageData(x, y, 1, 1).data];
    const nextFrame = () => new Promise(requestAnimationFrame);

    for (const [name, value] of Object.entries(controls)) {
        form.elements[name][typeof value === 'boolean' ? 'checked' : 'value'] = value;
    }
    form.elements.density.dispatchEvent(new Event('input', {bubbles: true}));
    const before = panels[3].toDataURL();
    for (let i = 0; i < 3; i++) {
        await nextFrame();
    }
    const errors = [...document.querySelectorAll('figcaption output')].map(each => Number(each.value));
    return {
        problem: document.getElementById('problem').textContent,
        code: document.getElementById('code').textContent,
        moved: panels[3].toDataURL() !== before,
        planar: errors[0],
        radial: errors[1],
        perFragment: errors[2],
        skyRed: pixel(panels[3], panels[3].width / 2, 0)[0],
    };
}
