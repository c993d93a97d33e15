// How Cursor writes a path. On Windows the drive's letter is small, and a URI has a slash before it.
import { isWindows, nativePath } from '../../e2e/support/system.js';

export const fsPath = (path) => nativePath(path).replace(/^[A-Z]:/, (drive) => drive.toLowerCase());

export const uriPath = (path) => (isWindows ? `/${fsPath(path).replaceAll('\\', '/')}` : path);
