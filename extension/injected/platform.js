// Gives the system that the page's own scripts see. An init script or another extension may have changed it for them.

navigator.platform;
