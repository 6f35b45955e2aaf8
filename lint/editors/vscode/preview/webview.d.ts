declare function acquireVsCodeApi(): { postMessage(message: FromPage): void };
