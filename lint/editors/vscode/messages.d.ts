// What the server, the extension and the preview's page send each other.

/** The answer to `datlint/preview`. Pictures are by number, and leave out those that the request said are held. */
type Preview = { scene: SceneData; pictures: Record<number, string> } | { absence: string };

/** Lines count from 1. */
type ToPage = { kind: "show"; uri: string; preview: Preview } | { kind: "light"; line: number };

/** The page is `ready` when it has loaded, and after each `show`. */
type FromPage = { kind: "ready"; isBlank: boolean; pictures: number[] } | { kind: "pick"; line: number };
