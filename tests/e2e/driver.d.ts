// What the scripts of the BBC Micro's driver get from Node, and from the command line that starts them.
declare const Buffer: any;
declare const console: any;
declare const process: any;
declare function nodeModule(name: string): any;
declare function importModule(url: unknown): Promise<any>;
