// Many formats end in .dat, so a file becomes a model only if its first line is this format's version.
import * as vscode from "vscode";

export const language = "neurosis";

const versionLine = /^\s*\+?0*[.,]50*[ \t]*(\r|\n|$)/;

/** @param {vscode.TextDocument} document */
function looksLikeModel(document) {
  const start = document.getText(new vscode.Range(new vscode.Position(0, 0), document.positionAt(1024)));
  return /\.dat$/i.test(document.uri.path) && versionLine.test(start);
}

/** Leaves alone a file that the user or another extension has given a language. */
export function claimModels() {
  /** @type {WeakSet<vscode.TextDocument>} Each is claimed once, so that the user can turn it back into plain text. */
  const claimed = new WeakSet();
  const consider = (/** @type {vscode.TextDocument} */ document) => {
    if (document.languageId === "plaintext" && !claimed.has(document) && looksLikeModel(document)) {
      claimed.add(document);
      vscode.languages.setTextDocumentLanguage(document, language);
    }
  };
  vscode.workspace.textDocuments.forEach(consider);
  return vscode.Disposable.from(
    vscode.workspace.onDidOpenTextDocument(consider),
    vscode.workspace.onDidChangeTextDocument(({ document }) => consider(document)));
}
