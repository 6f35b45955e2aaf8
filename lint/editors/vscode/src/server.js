// Runs `datlint server`, from the first model that is opened.
import * as vscode from "vscode";
import { LanguageClient, RevealOutputChannelOn } from "vscode-languageclient/node";

import { language } from "./claim.js";

/** A longer text is coloured only where it is in view, so that typing does not wait for all of it. */
const mostLinesColouredWhole = 2000;

/** @param {vscode.TextDocument} document */
export function isServed(document) {
  return document.languageId === language && ["file", "untitled"].includes(document.uri.scheme);
}

export class Server {
  /**
   * @param {vscode.ExtensionContext} context
   * @param {(uri: vscode.Uri) => void} onChecked
   */
  constructor(context, onChecked) {
    this.context = context;
    this.onChecked = onChecked;
    this.log = vscode.window.createOutputChannel("datlint", { log: true });
    /** @type {LanguageClient | null} */
    this.client = null;
  }

  /** The setting's scope keeps a workspace from naming a program. */
  program() {
    return vscode.workspace.getConfiguration("datlint").get("path", "") ||
      this.context.asAbsolutePath(process.platform === "win32" ? "bin/datlint.exe" : "bin/datlint");
  }

  startIfNeeded() {
    if (this.client || !vscode.workspace.textDocuments.some(isServed)) {
      return;
    }
    // Not in the workspace: Windows looks for a program in the current folder first.
    const server = { command: this.program(), args: ["server"], options: { cwd: this.context.extensionPath } };
    this.client = new LanguageClient("datlint", "datlint", server, {
      documentSelector: [{ language, scheme: "file" }, { language, scheme: "untitled" }],
      // A repository's own configuration can make git run any program.
      initializationOptions: { history: vscode.workspace.isTrusted },
      outputChannel: this.log,
      revealOutputChannelOn: RevealOutputChannelOn.Never,
      middleware: {
        handleDiagnostics: (uri, diagnostics, next) => {
          next(uri, diagnostics);
          this.onChecked(uri);
        },
        // VS Code would say nothing of why a chosen action does nothing.
        resolveCodeAction: (action, token, next) => Promise.resolve(next(action, token)).catch((error) => {
          if (!(error instanceof vscode.CancellationError)) {
            vscode.window.showWarningMessage(`datlint: ${error.message}`);
          }
          return action;
        }),
        provideDocumentSemanticTokens: (document, token, next) => {
          if (document.lineCount > mostLinesColouredWhole) {
            // An empty answer would stop VS Code from asking for ranges.
            throw new vscode.CancellationError();
          }
          return next(document, token);
        },
      },
    });
    // The client tells the user why it could not start.
    this.client.start().catch((error) => this.log.error(error));
  }

  async stop() {
    const { client } = this;
    this.client = null;
    await client?.dispose().catch((error) => this.log.error(error));
  }

  async restart() {
    await this.stop();
    this.startIfNeeded();
  }

  /**
   * @param {vscode.TextDocument} document
   * @param {number[]} pictures Those that need not be sent.
   * @returns {Promise<Preview>}
   */
  async previewOf(document, pictures) {
    try {
      const request = { textDocument: { uri: document.uri.toString() }, pictures };
      return await this.client?.sendRequest("datlint/preview", request) ?? { absence: "This model is not open." };
    } catch (error) {
      return { absence: `datlint did not answer: ${/** @type {Error} */ (error).message}` };
    }
  }
}
