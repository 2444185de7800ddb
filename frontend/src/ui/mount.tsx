import "@fontsource-variable/inter/wght.css";
import "@fontsource-variable/source-serif-4/wght.css";
import "./tokens.css";
import "./base.css";
import { StrictMode, type ReactNode } from "react";
import { createRoot } from "react-dom/client";

export function mount(page: ReactNode) {
  createRoot(document.getElementById("root") as HTMLElement).render(
    <StrictMode>{page}</StrictMode>,
  );
}
