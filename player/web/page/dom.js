/**
 * One of page.html's elements.
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 */
export function element(id, type) {
    const found = document.getElementById(id);
    if (!(found instanceof type)) throw new Error("The page is incomplete.");
    return found;
}

/**
 * Sets one of the classes that page.css goes by.
 * @param {"embedded" | "flat" | "playing" | "still"} state
 * @param {boolean} holds
 */
export function setState(state, holds) {
    document.documentElement.classList.toggle(`is-${state}`, holds);
}

/**
 * Shows a message over the picture. An empty one shows nothing.
 * @param {string} text
 */
export function notify(text) {
    const notice = element("notice", HTMLElement);
    if (notice.textContent !== text) notice.textContent = text;
}

export const IS_EMBEDDED = window.top !== window;
