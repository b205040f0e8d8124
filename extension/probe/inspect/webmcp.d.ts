/** As much of `document.modelContext` as the probe uses. */
declare namespace WebMcp {
  interface Tool {
    name: string;
    description: string;
    inputSchema?: object | string;
    annotations?: Record<string, unknown>;
    origin: string;
    window: Window;
  }

  interface Context extends EventTarget {
    getTools(): Promise<Tool[]>;
    /** Gives null where the tool loads another page. */
    executeTool(tool: Tool, input: object, options: { signal: AbortSignal }): Promise<string | null>;
  }
}
