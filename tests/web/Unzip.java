import java.io.*;
import java.util.zip.*;

/** Reads an archive as a stream, which checks each file's sizes and checksum, and lists it. */
public class Unzip {
    public static void main(String[] arguments) throws IOException {
        var out = new PrintStream(System.out, true, "UTF-8");
        try (var zip = new ZipInputStream(new BufferedInputStream(new FileInputStream(arguments[0]), 1 << 20))) {
            for (ZipEntry entry; (entry = zip.getNextEntry()) != null; ) {
                out.println(zip.transferTo(OutputStream.nullOutputStream()) + " " + entry.getName());
            }
        }
    }
}
