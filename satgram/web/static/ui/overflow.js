// A phone shows no scroll bar, so this module marks the elements that have more to scroll to.

const SLACK = 2; // So many pixels may be out of view unannounced.

/**
 * Keep an element's attribute `data-more` at "below" or "beside" while it has more there. The style
 * sheet draws an arrow for that. Return the element.
 * @template {HTMLElement} E @param {E} element
 */
export function announcingMore(element) {
  function update() {
    const below = element.scrollHeight - element.clientHeight - element.scrollTop > SLACK;
    const beside = element.scrollWidth - element.clientWidth - element.scrollLeft > SLACK;
    const more = below ? "below" : beside ? "beside" : "";
    if (element.dataset.more !== more) element.dataset.more = more;
  }
  element.addEventListener("scroll", update);
  new ResizeObserver(update).observe(element);
  new MutationObserver(() => requestAnimationFrame(update)).observe(element, {
    childList: true,
    subtree: true,
  });
  return element;
}
