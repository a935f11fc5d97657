// On a narrow screen the sidebar lies over the page. Streamlit closes it after a choice only on some devices.
if (!window.haruClosesMenu) {
  window.haruClosesMenu = true;
  document.addEventListener("click", (click) => {
    if (window.innerWidth > 768 || !click.target.closest("[data-testid=stSidebarNavLink]")) return;
    setTimeout(() => {
      const open = "[data-testid=stSidebar][data-collapsed=false]";
      document.querySelector(`${open} [data-testid=stSidebarHeader] button[aria-expanded=true]`)?.click();
    }, 100);
  }, true);
}
