import { mount } from "@/ui/mount";
import { QueryClientProvider } from "@tanstack/react-query";
import { createBrowserRouter } from "react-router";
import { RouterProvider } from "react-router/dom";
import { queryClient } from "@/api/queryClient";
import { RegisteredPanels } from "@/ui/registry";
import { Toasts } from "@/ui/Toasts";
import { panels } from "./discovery";
import { routes } from "./routes";

mount(
  <QueryClientProvider client={queryClient}>
    <RegisteredPanels value={panels}>
      <RouterProvider router={createBrowserRouter(routes)} />
      <Toasts />
    </RegisteredPanels>
  </QueryClientProvider>,
);
